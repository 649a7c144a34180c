/**
 * One shader pane on the GPU. Its passes run in order, each into a picture of its own. A pass sees this
 * step's pictures of those before it, and the last step's of itself and of those after.
 */
import { areSame } from '../../../shared/causes';
import type { ShaderPane } from '../../../shared/document/views/shader-pane';
import { clamp } from '../../../shared/geometry/vector';
import { MATERIAL_LIMITS, PANE_LIMITS } from '../../../shared/limits';
import { PANE_PROGRAM, type PanePointer } from '../../../shared/protocol/views';
import type { PaneProgram } from '../faces/files';
import { type Kit, tilesOf } from '../kit';
import { Source, textureFor, type Turn } from '../views/source';

/** As `shaders/panes/pixel.wgsl` names them: the passes, and then the images. */
const INPUTS = [...'ABCDEFGHIJKL'].map((letter) => `input${letter}`);

/** In seconds. After a longer gap, as when it was out of sight, it goes on as after this one. */
const LONGEST_STEP = 0.1;

type Pointer = Pick<PanePointer, 'at' | 'isPressed'>;

export class PaneRun extends Source {
  /** The rest is of the last plan that had it. */
  entry!: ShaderPane;
  program!: PaneProgram;
  /** For each image that the program declares. */
  images: readonly (Source | GPUTexture | undefined)[] = [];
  pointer: Pointer | undefined;

  /** For each pass: this step's picture, and the last one's. */
  private pictures: (readonly [GPUTexture, GPUTexture])[] = [];
  private step: { frame: number; time: number; delta: number; pointer?: Pointer } | undefined;
  private lastPlace: Pointer['at'] = [0.5, 0.5];
  private causes: readonly unknown[] = [];

  constructor(
    name: string,
    private readonly kit: Kit,
  ) {
    super('pane', name);
  }

  get isLive(): boolean {
    return this.program.isLive;
  }

  get isRestless(): boolean {
    return false;
  }

  override get bytes(): number {
    return 2 * this.pictures.length * super.bytes;
  }

  refresh({ time, work, isEcho }: Turn, late: ReadonlySet<Source>): void {
    const { entry, program, pointer, images } = this;
    const stamp = (image: PaneRun['images'][number]): unknown =>
      image instanceof Source ? (isEcho || !late.has(image)) && image.edition : image;
    const given = [JSON.stringify([entry, pointer]), program, ...images.map(stamp)];
    const causes = [(program.isLive || late.size > 0) && time, ...given];
    if (this.picture && areSame(causes, this.causes)) return;
    this.causes = causes;
    if (!this.fits) {
      work.flush();
      this.restart();
    }
    this.advance(time);
    this.addPasses(work.graph);
    this.picture = this.pictures.at(-1)![0];
    this.edition++;
    this.draws++;
  }

  /** Its next step is its first, with nothing to feed back. */
  restart(): void {
    for (const texture of this.pictures.flat()) texture.destroy();
    [this.pictures, this.picture, this.step] = [[], undefined, undefined];
  }

  destroy(): void {
    this.restart();
  }

  private get fits(): boolean {
    const [{ picture, pictures, program }, [width, height]] = [this, this.entry.size];
    return (
      pictures.length === program.passes.length &&
      picture?.width === width &&
      picture.height === height
    );
  }

  /** At the same time and with the same pointer it does the last step again, so a still can be taken twice. */
  private advance(time: number): void {
    const [{ step, pointer, kit }, [width, height]] = [this, this.entry.size];
    this.lastPlace = pointer?.at ?? this.lastPlace;
    if (!step) {
      const create = (label: string): GPUTexture =>
        textureFor(
          kit.device,
          undefined,
          { width, height },
          {
            label,
            format: 'rgba16float',
            usage: GPUTextureUsage.STORAGE_BINDING,
          },
        );
      this.pictures = this.program.passes.map((pass) => [create(pass), create(pass)]);
      this.step = { frame: 0, time, delta: 0, pointer };
    } else if (time !== step.time || JSON.stringify(pointer) !== JSON.stringify(step.pointer)) {
      this.pictures = this.pictures.map(([latest, earlier]) => [earlier, latest]);
      const delta = clamp(time - step.time, 0, LONGEST_STEP);
      this.step = { frame: step.frame + 1, time, delta, pointer };
    }
  }

  private addPasses(graph: Turn['work']['graph']): void {
    const { kit, program, pictures, entry, pointer } = this;
    const sliders = new Float32Array(MATERIAL_LIMITS.sliders);
    program.sliders.forEach(({ name, min, max, default: usual }, i) => {
      const isSet = Object.hasOwn(entry.sliders ?? {}, name);
      sliders[i] = clamp(isSet ? entry.sliders![name] : usual, min, max);
    });
    const paneStep = kit.uniform(graph, 'PaneStep', {
      ...this.step,
      sliders,
      pointer: this.lastPlace,
      isOver: Number(pointer !== undefined),
      isPressed: Number(pointer?.isPressed ?? false),
    });
    const imageAt = (i: number): GPUTexture | undefined => {
      const image = this.images.at(i);
      if (image === this) return pictures.at(-1)![1];
      return image instanceof Source ? image.picture : image;
    };
    program.passes.forEach((pass, number) => {
      const inputs = INPUTS.map((name, i) => {
        const texture =
          i < PANE_LIMITS.passes
            ? pictures.at(i)?.[i < number ? 0 : 1]
            : imageAt(i - PANE_LIMITS.passes);
        return [name, graph.importTexture(texture ?? kit.blank)] as const;
      });
      const [out] = pictures[number];
      const named = {
        paneStep,
        smoothSampler: kit.smoothSampler,
        passOut: graph.importTexture(out),
      };
      kit.compute(graph, `${this.name}/${pass}`, PANE_PROGRAM, [
        {
          named: { ...named, ...Object.fromEntries(inputs) },
          pipeline: program.variant({ PASS: number }),
          workgroups: tilesOf(out),
        },
      ]);
    });
  }
}
