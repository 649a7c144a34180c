/** Puts screens and openings into the lit picture, as surfaces that fog, glass and the resolve then see. */
import type { Feature, FeatureStage, Means, Running } from '../feature';
import { type Named, tilesOf } from '../kit';
import { createNits } from '../nits';
import { isReduced } from '../sampling';
import { FACING } from './constants';
import { faceDispatch, faceList } from './dispatch';
import { hasViews } from './placed';

const { FACE_WORDS } = FACING;

class Faces implements Running {
  constructor(private readonly means: Means) {}

  prepare(): unknown[] {
    return [this.means.faces.shown.map(({ isOpening }) => Number(isOpening === true)).join('')];
  }

  kept(): Named {
    return { HAS_VEILS: Number(this.means.faces.shown.some(({ isOpening }) => isOpening)) };
  }

  sample(stage: FeatureStage): Named {
    const [{ kit, faces }, { graph, now }] = [this.means, stage];
    const { shown } = faces;
    if (shown.length === 0) return {};
    const found = graph.createTexture(
      'found faces',
      now().targets.shape('rgba32uint', GPUTextureUsage.STORAGE_BINDING),
    );
    const nits = createNits(stage);
    const named = {
      ...stage.named,
      faces: faceList(kit, stage, () => faces.shown),
      ...{ found, foundOut: found, nitsOut: nits, surfacesOut: stage.named.surfaces },
      IS_REDUCED: Number(isReduced(now())),
    };
    const faceTurn = kit.constant(graph, 'FaceTurn', { index: shown.length });
    kit.compute(graph, 'view/faces/find', 'faces/find.wgsl', [
      {
        named: { ...named, faceTurn, sighted: this.sightedFor(stage) },
        workgroups: tilesOf(now().rendered),
      },
    ]);
    for (const job of ['screen', 'opening']) {
      const dispatches = shown.flatMap(({ isOpening = false }, i) =>
        isOpening === (job === 'opening')
          ? faceDispatch(kit, stage, named, i, () => faces.shown[i])
          : [],
      );
      if (dispatches.length > 0)
        kit.compute(graph, `view/faces/${job}s`, `faces/${job}.wgsl`, dispatches);
    }
    return { nits };
  }

  details(): Record<string, unknown> {
    const { shown, occluded } = this.means.faces;
    return { inView: shown.length, occluded: occluded.size };
  }

  destroy(): void {
    this.means.faces.occluded = new Set();
  }

  /** The shaders' `Sighted`, and after it the faces that were looked for, which so come back with the answer. */
  private sightedFor({ graph, meter }: FeatureStage): Named[string] {
    const { faces, onNews } = this.means;
    const bytes = (): Uint32Array => {
      const words = new Uint32Array(2 * FACE_WORDS);
      for (const { number = 0 } of faces.shown) words[FACE_WORDS + (number >> 5)] |= 1 << number;
      return words;
    };
    const sighted = graph.upload(
      'sighted',
      { byteLength: 8 * FACE_WORDS, bytes },
      GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC,
    );
    meter.read(sighted, {
      take(read) {
        const [words, occluded] = [new Uint32Array(read), new Set<number>()];
        for (let number = 0; number < 32 * FACE_WORDS; number++) {
          const unseen = words[FACE_WORDS + (number >> 5)] & ~words[number >> 5];
          if (unseen & (1 << number)) occluded.add(number);
        }
        if ([...occluded].join() === [...faces.occluded].join()) return;
        faces.occluded = occluded;
        onNews();
      },
    });
    return sighted;
  }
}

export const views: Feature = {
  name: 'views',
  isEnabled: ({ content }) => content.look.scene.render.views.enabled,
  idle: ({ content }) =>
    hasViews(content.look.scene) ? undefined : 'the world has no screen and no opening',
  start: (means) => new Faces(means),
};
