/**
 * A view's resolved light. While the picture moves, each frame is blended with the one before. When it
 * stops, a window of samples is gathered from nothing, so what is left at rest owes nothing to the way
 * there. The last moving frame is carried beside the window for a while, and fades into it.
 */
import type { TextureHandle } from '../../gpu/graph/handles';
import type { FeatureStage, Moment } from '../feature';
import { type Kit, type Named, tilesOf } from '../kit';
import { createNits, NITS_FORMAT } from '../nits';
import type { Step } from '../progress';
import { isReduced } from '../sampling';
import type { Targets } from '../targets';
import { Rota } from './rota';

/** The window's part in what is shown. */
function shareOf({ sample, window }: Step): number {
  return (sample + 1) / Math.min(Math.max(window / 2, 4), window);
}

export class History {
  private readonly lights: Rota;
  /** How much each pixel has gathered, where the samples are smaller than the picture. */
  private readonly weights: Rota;
  private carried: GPUTexture | undefined;

  constructor(
    private readonly kit: Kit,
    targets: Targets,
  ) {
    const { STORAGE_BINDING, COPY_SRC } = GPUTextureUsage;
    this.lights = new Rota(
      kit.device,
      'history',
      targets.shape(NITS_FORMAT, STORAGE_BINDING | COPY_SRC),
    );
    this.weights = new Rota(kit.device, 'weights', targets.shape('r32float', STORAGE_BINDING));
  }

  get bytes(): number {
    return this.lights.bytes + this.weights.bytes;
  }

  /** Gives whether the frame fades. One that repeats a sample writes the same textures again. */
  prepare(moment: Moment): boolean {
    const { lights, weights } = this;
    const { step } = moment;
    if (step.kind === 'moves') {
      lights.turn(this.carried);
      this.carried = undefined;
    } else if (step.kind === 'begins' || step.kind === 'gathers') {
      if (step.sample === 0) this.carried = lights.latest;
      if (step.kind === 'begins' || shareOf(step) >= 1) this.carried = undefined;
      lights.turn(lights.latest, this.carried);
      if (!this.carried) lights.trim();
      if (isReduced(moment)) weights.turn();
      else weights.destroy();
    }
    return this.carried !== undefined;
  }

  /** Gives the light at the shown size. */
  addToGraph({ graph, named, now }: FeatureStage): TextureHandle {
    const { kit, lights, weights } = this;
    const { step, addsSample, state } = now();
    const add = (label: string, file: string, own: Named): void =>
      kit.compute(graph, `view/temporal/${label}`, `temporal/${file}.wgsl`, [
        { named: { ...named, ...own }, workgroups: tilesOf(state) },
      ]);
    const nits = graph.importChanging('history', () => lights.latest!);
    if (!addsSample) return nits;

    const own = { earlier: graph.importChanging('earlier', () => lights.earlier!), nitsOut: nits };
    if (step.kind === 'moves') add('resolve', 'resolve', own);
    else if (!isReduced(now())) add('resolve', 'gather', own);
    else
      add('resolve', 'reconstruct', {
        ...own,
        earlierWeights: graph.importChanging('earlier weights', () => weights.earlier!),
        weightsOut: graph.importChanging('weights', () => weights.latest!),
      });
    if (!this.carried) return nits;

    const faded = createNits({ graph, now });
    add('fade', 'fade', {
      nits,
      earlier: graph.importChanging('carried', () => this.carried!),
      fade: kit.uniform(graph, 'Fade', () => ({ share: shareOf(now().step) })),
      nitsOut: faded,
    });
    return faded;
  }

  destroy(): void {
    this.lights.destroy();
    this.weights.destroy();
  }
}
