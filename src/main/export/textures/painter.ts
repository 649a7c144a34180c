/** The host's end of a GPU that evaluates materials for one export. */
import type { Material } from '../../../shared/document/schema';
import { describeFault } from '../../../shared/protocol/shaders';
import {
  type PainterApi,
  TEXEL_PROGRAM,
  type TexelBatch,
  type Wearer,
} from '../../../shared/protocol/texels';
import { messageOf, Refusal } from '../../../shared/refusal';
import { quoted } from '../../../shared/wording';
import type { MaterialFiles } from '../../assets/material-files';
import { MaterialFeed } from '../../materials/material-feed';
import type { OpenWorld } from '../../open-world';
import { builtInShaders } from '../../shaders/built-in';
import { linkProgram } from '../../shaders/linker';
import { BUILT_IN, type Sources } from '../../shaders/sources';

/** What textures are baked with. */
export interface Studio {
  /** Missing if no window is open. */
  readonly gpu: PainterApi | undefined;
  readonly files: MaterialFiles;
  /** The view's shaders. Default: those built in. */
  readonly sources?: Sources;
}

/** A material by its name, as one placement has it. */
export interface Wear extends Omit<Wearer, 'material'> {
  readonly material: string;
}

export class Painter {
  private constructor(
    private readonly world: OpenWorld,
    private readonly studio: Studio & { readonly gpu: PainterApi },
    readonly isSoftware: boolean,
    private readonly feed: MaterialFeed,
  ) {}

  static async open(world: OpenWorld, studio: Studio): Promise<Painter> {
    const { gpu, sources = BUILT_IN } = studio;
    const linked = await linkProgram(TEXEL_PROGRAM, sources);
    if (!('code' in linked)) throw new Refusal(describeFault(linked));
    const { programs, structs } = (await builtInShaders()).set;
    const program = programs.find(({ file }) => file === TEXEL_PROGRAM)!;
    try {
      if (!gpu) throw new Error('no window is open');
      const { isSoftware } = await gpu.openPainter({
        programs: [{ ...program, code: linked.code }],
        structs,
      });
      const feed = new MaterialFeed(
        {
          addMaterialImage: (image) => gpu.addPainterImage(image),
          addMaterialShader: (shader) => gpu.addPainterShader(shader),
          keepMaterialFiles: (images, shaders) => gpu.keepPainterFiles(images, shaders),
        },
        TEXEL_PROGRAM,
      );
      return new Painter(world, { ...studio, gpu }, isSoftware, feed);
    } catch (error) {
      throw new Refusal(
        `${world.path}: its materials' textures cannot be baked (--no-textures exports plain ` +
          `materials instead), because ${messageOf(error)}`,
      );
    }
  }

  /** Readies these materials alone. A view does without a broken image or shader, but a file would keep the loss. */
  async load(names: readonly string[]): Promise<void> {
    const { world, studio, feed } = this;
    const materials = Object.fromEntries(names.map((name) => [name, this.materialNamed(name)]));
    await feed.send(
      { ...world, document: { ...world.document, materials } },
      studio.files,
      studio.sources,
    );
    if (feed.faults.length > 0) throw new Refusal(feed.faults.join('\n'));
  }

  /** A word for each texel, in each of `PLANES` in turn. */
  paint(wear: Wear, batch: TexelBatch): Promise<Uint32Array> {
    const wearer = { ...wear, material: this.materialNamed(wear.material) };
    return this.studio.gpu.paintTexels(wearer, batch).catch((error: unknown) => {
      throw new Refusal(`the GPU failed to bake ${quoted(wear.material)}: ${messageOf(error)}`);
    });
  }

  /** A window that has closed has let its device go too. */
  async close(): Promise<void> {
    await Promise.resolve(this.studio.gpu.closePainter()).catch(() => undefined);
  }

  private materialNamed(name: string): Material {
    return this.world.document.materials![name];
  }
}
