/** Puts screens and openings into the lit picture, as surfaces that fog, glass and the resolve then see. */
import type { Feature, FeatureStage, Means, Running } from '../feature';
import { type Dispatch, type Named, tilesOf } from '../kit';
import { createNits } from '../nits';
import { isReduced } from '../sampling';
import { FACING, PICTURE_NAMES } from './constants';
import { faceDispatch, faceList } from './dispatch';
import { hasViews } from './placed';
import type { ShownFace } from './values';

const { FACE_WORDS, PICTURES_TOGETHER } = FACING;

class Faces implements Running {
  /** Of the next picture. The openings come first, so that their places do not depend on the screens. */
  private shown: readonly ShownFace[] = [];
  private openings = 0;
  /** Of the screens, each once. */
  private pictures: readonly GPUTexture[] = [];
  private batches = 0;

  constructor(private readonly means: Means) {}

  prepare(): unknown[] {
    const { shown } = this.means.faces;
    const openings = shown.filter(({ isOpening }) => isOpening);
    const screens = shown.filter(({ isOpening }) => !isOpening);
    this.shown = openings.concat(screens);
    this.openings = openings.length;
    // In an order that the camera does not change, so that the same bindings serve again.
    const ordered = screens.sort((a, b) => a.number! - b.number!).map(({ picture }) => picture);
    this.pictures = [...new Set(ordered)].filter((picture) => picture !== undefined);
    this.batches = screens.length && Math.ceil((this.pictures.length || 1) / PICTURES_TOGETHER);
    return [this.openings, this.batches];
  }

  kept(): Named {
    return { HAS_VEILS: Number(this.means.faces.shown.some(({ isOpening }) => isOpening)) };
  }

  sample(stage: FeatureStage): Named {
    const [{ kit }, { graph, now }] = [this.means, stage];
    if (this.shown.length === 0) return {};
    const found = graph.createTexture(
      'found faces',
      now().targets.shape('rgba32uint', GPUTextureUsage.STORAGE_BINDING),
    );
    const nits = createNits(stage);
    const named = {
      ...stage.named,
      faces: faceList(
        kit,
        stage,
        () => this.shown,
        () => this.pictures,
      ),
      ...{ found, foundOut: found, nitsOut: nits, surfacesOut: stage.named.surfaces },
      IS_REDUCED: Number(isReduced(now())),
    };
    const faceTurn = kit.uniform(graph, 'FaceTurn', () => ({ index: this.shown.length }));
    kit.compute(graph, 'view/faces/find', 'faces/find.wgsl', [
      {
        named: { ...named, faceTurn, sighted: this.sightedFor(stage) },
        workgroups: tilesOf(now().rendered),
      },
    ]);
    const add = (job: string, length: number, dispatch: (index: number) => Dispatch): void => {
      const dispatches = Array.from({ length }, (_, i) => dispatch(i));
      if (length > 0) kit.compute(graph, `view/faces/${job}s`, `faces/${job}.wgsl`, dispatches);
    };
    add('screen', this.batches, (i) => this.screensOf(stage, named, i));
    add('opening', this.openings, (i) => faceDispatch(kit, stage, named, i, () => this.shown[i]));
    return { nits };
  }

  details(): Record<string, unknown> {
    const { shown, occluded } = this.means.faces;
    return { inView: shown.length, occluded: occluded.size };
  }

  destroy(): void {
    this.means.faces.occluded = new Set();
  }

  private screensOf({ graph, now }: FeatureStage, named: Named, batch: number): Dispatch {
    const { kit } = this.means;
    const pictures = PICTURE_NAMES.map((name, i): [string, Named[string]] => [
      name,
      graph.importChanging('face', () => this.pictures[batch * PICTURES_TOGETHER + i] ?? kit.blank),
    ]);
    return {
      named: {
        ...named,
        ...Object.fromEntries(pictures),
        pictureSampler: kit.slantSampler,
        faceTurn: kit.constant(graph, 'FaceTurn', { index: batch }),
      },
      workgroups: tilesOf(now().rendered),
    };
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
