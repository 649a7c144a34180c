/** Text on surfaces. Each decal draws its letters into one texture, which the shading takes as a coat of ink. */
import { linearColor } from '../../../shared/document/color';
import { enclosingAll, sizeOf } from '../../../shared/geometry/box';
import { add, scaled } from '../../../shared/geometry/vector';
import { LIMITS } from '../../../shared/limits';
import { cornersOfRectangle } from '../../../shared/views/faces';
import { idOfWriting } from '../../../shared/views/writing';
import type { Feature, FeatureStage, Moment, Running, Situation } from '../feature';
import type { Kit, Named } from '../kit';
import { faceDispatch, faceList } from './dispatch';
import { Sightlines } from './sightlines';
import { fittingOfWriting, sharesOf, type ShownFace } from './values';

/** In the document's order, so that a later one lies over an earlier one. */
function decalsInView({ content, state }: Situation): ShownFace[] {
  const sightlines = new Sightlines(state);
  const all = content.placings.of(state).decals.flatMap((decal): ShownFace | [] => {
    const { entry, frame } = decal;
    const picture = content.faceFiles.images.get(idOfWriting(entry))?.texture;
    const [front, back] = [entry.depth, -entry.depth].map((depth) =>
      cornersOfRectangle(decal).map((corner) => add(corner, scaled(frame.z, depth))),
    );
    const sides = front.map((_, i) => [front[i], front[(i + 1) % 4], back[(i + 1) % 4], back[i]]);
    const areas = [front, back, ...sides].flatMap((side) => sightlines.areaOf(side) ?? []);
    const around = enclosingAll(
      areas.map(({ x, y, width, height }) => ({ min: [x, y, 0], max: [x + width, y + height, 0] })),
    );
    if (!picture || !around) return [];
    const [[x, y], [width, height]] = [around.min, sizeOf(around)];
    return {
      kind: 'letters',
      rectangle: decal,
      bounds: sharesOf({ x, y, width, height }, state),
      picture,
      fitting: fittingOfWriting(decal, picture, entry),
      tint: linearColor(entry.color),
      opacity: entry.opacity,
      depth: entry.depth,
    };
  });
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
    const { STORAGE_BINDING, RENDER_ATTACHMENT } = GPUTextureUsage;
    const print = graph.createTexture(
      'print',
      now().targets.shape('rgba16float', STORAGE_BINDING | RENDER_ATTACHMENT),
    );
    graph.addRenderPass({
      label: 'view/decals/clear',
      color: { texture: print, clear: [0, 0, 0, 0] },
      record: () => undefined,
    });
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
