/** The images, videos and shaders of one world's faces, on a device. */
import type { MaterialImage } from '../../../shared/protocol/materials';
import type { CompileError } from '../../../shared/protocol/shaders';
import {
  type FaceApi,
  PANE_PROGRAM,
  type PaneShader,
  type Video,
} from '../../../shared/protocol/views';
import type { Variant } from '../../gpu/programs';
import type { Kit } from '../kit';
import { Images } from '../materials/images';
import type { OpenVideo, VideoReader } from '../views/video';

export interface PaneProgram extends PaneShader {
  readonly variant: Variant;
}

export class FaceFiles implements FaceApi {
  /** Counts the changes. */
  version = 0;
  readonly images: Images;
  /** Each by the file's name. */
  readonly videos = new Map<string, VideoReader>();
  readonly shaders = new Map<string, PaneProgram>();

  private isDestroyed = false;

  constructor(
    private readonly kit: Kit,
    private readonly openVideo?: OpenVideo,
  ) {
    this.images = new Images(kit.device);
  }

  async addFaceImage(image: MaterialImage): Promise<void> {
    await this.images.add(image);
    this.version++;
  }

  async addFaceVideo({ file, bytes }: Video): Promise<void> {
    if (!this.openVideo) throw new Error('this view plays no videos');
    const reader = await this.openVideo(bytes);
    this.videos.get(file)?.close();
    this.videos.set(file, reader);
    this.version++;
    if (this.isDestroyed) this.destroy();
  }

  async addPaneShader(shader: PaneShader): Promise<CompileError[]> {
    const program = { file: PANE_PROGRAM, code: shader.code };
    const variant = await this.kit.programs.variant(program, { PASS: 0 });
    if (Array.isArray(variant)) return variant;
    this.shaders.set(shader.file, { ...shader, variant });
    this.version++;
    return [];
  }

  keepFaceFiles({ images, videos, shaders }: Parameters<FaceApi['keepFaceFiles']>[0]): void {
    const count = (): number => this.images.count + this.videos.size + this.shaders.size;
    const before = count();
    this.images.keepOnly(images);
    for (const [file, reader] of this.videos) {
      if (videos.includes(file)) continue;
      reader.close();
      this.videos.delete(file);
    }
    for (const file of this.shaders.keys()) if (!shaders.includes(file)) this.shaders.delete(file);
    if (count() !== before) this.version++;
  }

  destroy(): void {
    this.isDestroyed = true;
    this.keepFaceFiles({ images: [], videos: [], shaders: [] });
    this.images.destroy();
  }
}
