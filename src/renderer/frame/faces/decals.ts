/** Text on surfaces. Each decal draws its letters into one texture, which the shading takes as a coat of ink. */
import { linearColor } from '../../../shared/document/color';
import type { Decal } from '../../../shared/document/views/faces';
import { add, scaled, type Vector } from '../../../shared/geometry/vector';
import { LIMITS } from '../../../shared/limits';
import { cornersOfRectangle } from '../../../shared/views/faces';
import { idOfWriting } from '../../../shared/views/writing';
import type { Feature, FeatureStage, Moment, Running, Situation } from '../feature';
import { type Kit, type Named, tilesOf } from '../kit';
import { faceDispatch, faceList } from './dispatch';
import type { Placed } from './placed';
import { Sightlines } from './sightlines';
import { fittingOfWriting, sharesOf, type ShownFace } from './values';

/** What no camera changes. */
interface Stamp {
  readonly id: string;
  readonly tint: Vector;
  /** Of the box in which it prints. */
  readonly sides: readonly (readonly Vector[])[];
}

const stamps = new WeakMap<Placed<Decal>, Stamp>();

function stampOf(decal: Placed<Decal>): Stamp {
  const known = stamps.get(decal);
  if (known) return known;
  const { entry, frame } = decal;
  const [front, back] = [entry.depth, -entry.depth].map((depth) =>
    cornersOfRectangle(decal).map((corner) => add(corner, scaled(frame.z, depth))),
  );
  const rim = front.map((_, i) => [front[i], front[(i + 1) % 4], back[(i + 1) % 4], back[i]]);
  const [id, tint] = [idOfWriting(entry), linearColor(entry.color)];
  return stamps.set(decal, { id, tint, sides: [front, back, ...rim] }).get(decal)!;
}

/** In the document's order, so that a later one lies over an earlier one. */
function decalsInView({ content, state }: Situation): ShownFace[] {
  const sightlines = new Sightlines(state);
  const all = content.placings.of(state).decals.flatMap((decal): ShownFace | [] => {
    const { entry } = decal;
    const { id, tint, sides } = stampOf(decal);
    const picture = content.faceFiles.images.get(id)?.texture;
    const area = picture && sightlines.areaOf(...sides);
    if (!area) return [];
    return {
      kind: 'letters',
      rectangle: decal,
      bounds: sharesOf(area, state),
      picture,
      fitting: fittingOfWriting(decal, picture, entry),
      tint,
      opacity: entry.opacity,
      depth: entry.depth,
    };
  });
  if (all.length <= LIMITS.facesInView) return all;
  const share = ({ bounds }: ShownFace): number => bounds.width * bounds.height;
  const largest = new Set(all.toSorted((a, b) => share(b) - share(a)).slice(0, LIMITS.facesInView));
  return all.filter((decal) => largest.has(decal));
}

class Decals implements Running {
  private shown: readonly ShownFace[] = [];

  constructor(private readonly kit: Kit) {}

  prepare(moment: Moment): unknown[] {
    if (moment.addsSample) this.shown = decalsInView(moment);
    return [this.shown.length];
  }

  sample(stage: FeatureStage): Named {
    const [{ kit, shown }, { graph, now }] = [this, stage];
    if (shown.length === 0) return {};
    const print = graph.createTexture(
      'print',
      now().targets.shape('rgba16float', GPUTextureUsage.STORAGE_BINDING),
    );
    kit.compute(graph, 'view/decals/clear', 'faces/unprinted.wgsl', [
      { named: { printOut: print }, workgroups: tilesOf(now().rendered) },
    ]);
    const named = {
      ...stage.named,
      faces: faceList(kit, stage, () => this.shown),
      printOut: print,
    };
    const dispatches = shown.map((_, i) => faceDispatch(kit, stage, named, i, () => this.shown[i]));
    kit.compute(graph, 'view/decals/print', 'faces/decal.wgsl', dispatches);
    return { print };
  }

  details(situation: Situation): Record<string, unknown> {
    return { inView: decalsInView(situation).length };
  }
}

export const decals: Feature = {
  name: 'decals',
  gives: ['print'],
  idle: ({ content }) =>
    Object.keys(content.look.scene.views?.decals ?? {}).length > 0
      ? undefined
      : 'the world has none',
  start: ({ kit }) => new Decals(kit),
};
