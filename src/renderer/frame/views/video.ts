/** A video's present frame, as a texture. A window and the command line each bring their own decoder. */
import type { Size } from '../../../shared/protocol/messages';
import { Source, textureFor, type Turn } from './source';

export interface VideoReader extends Size {
  readonly seconds: number;
  /**
   * Writes the frame at a time to all of a texture. Calls do not overlap.
   * @param isExact Otherwise the video is playing, and the frame that is at hand will do.
   */
  read(time: number, device: GPUDevice, texture: GPUTexture, isExact: boolean): Promise<void>;
  close(): void;
}

/** Rejects with the cause if it cannot be played. */
export type OpenVideo = (bytes: Uint8Array) => Promise<VideoReader>;

/** In pixels. */
const LONGEST_SIDE = 2048;

export class VideoRun extends Source {
  /** The most lines that any screen has for it. */
  lines = 0;
  /** Of the last frame that could not be read. */
  fault: string | undefined;
  /** Resolves when the frame that was last asked for is there. */
  reading: Promise<void> | undefined;

  private asked = '';
  private isDestroyed = false;

  /** @param onRead A frame has arrived. */
  constructor(
    name: string,
    private readonly device: GPUDevice,
    readonly reader: VideoReader,
    private readonly onRead: () => void,
  ) {
    super('video', name);
  }

  readonly isLive = true;

  get isRestless(): boolean {
    return false;
  }

  refresh({ time, isPlaying }: Turn): void {
    const [{ reader, device }, size, isExact] = [this, this.sizeWanted, !isPlaying];
    const asked = [time, size.width, isExact].join();
    if (this.reading || asked === this.asked) return;
    this.asked = asked;
    const isKept = this.picture?.width === size.width;
    const texture = textureFor(device, isKept ? this.picture : undefined, size, {
      label: 'video',
      format: 'rgba8unorm-srgb',
      usage: GPUTextureUsage.COPY_DST | GPUTextureUsage.RENDER_ATTACHMENT,
    });
    this.draws++;
    this.fault = undefined;
    this.reading = reader
      .read(time % reader.seconds, device, texture, isExact)
      .catch((error: Error) => void (this.fault = error.message))
      .then(() => this.adopt(texture));
  }

  destroy(): void {
    this.isDestroyed = true;
    this.picture?.destroy();
    this.picture = undefined;
  }

  /** It is halved for as long as that leaves enough, so a small screen needs no mipmaps. */
  private get sizeWanted(): Size {
    const { width, height } = this.reader;
    const spare = Math.floor(Math.log2(height / Math.max(this.lines, 32)));
    const needed = Math.ceil(Math.log2(Math.max(width, height) / LONGEST_SIDE));
    const divisor = 2 ** Math.max(spare, needed, 0);
    return { width: Math.ceil(width / divisor), height: Math.ceil(height / divisor) };
  }

  private adopt(texture: GPUTexture): void {
    if (texture !== this.picture) this.picture?.destroy();
    [this.picture, this.reading] = [texture, undefined];
    this.edition++;
    if (this.isDestroyed) this.destroy();
    else this.onRead();
  }
}
