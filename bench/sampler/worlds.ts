import { cave, uniformFrom, WORLDS } from '../worlds';

export interface SampledWorld {
  readonly cell: number;
  readonly shapes: readonly object[];
}

/** Costly instructions: boulders, each under eight octaves of warp, eight of displacement, and cracks. */
function rocks(): SampledWorld {
  const between = uniformFrom(1);
  const shapes = Array.from({ length: 12 }, (_, seed) => ({
    shape: 'ellipsoid',
    radii: [between(0.4, 0.8), between(0.3, 0.6), between(0.4, 0.8)],
    position: [between(-1.5, 1.5), between(-0.3, 0.3), between(-1.5, 1.5)],
    smooth: 0.1,
    modifiers: [
      { op: 'cells', style: 'cracks', size: 0.4, depth: 0.02, seed },
      { op: 'displace', amount: 0.05, size: 0.5, octaves: 8, seed },
      { op: 'warp', amount: 0.08, size: 1, octaves: 8, roughness: 0.4, seed },
    ],
  }));
  return { cell: 0.03, shapes };
}

export const SAMPLED_WORLDS: Readonly<Record<string, SampledWorld>> = {
  /** So small that it shows what starting costs. */
  pebble: { cell: 0.1, shapes: [{ shape: 'sphere', radius: 0.3 }] },
  csg: WORLDS.csg,
  blobs: WORLDS.blobs,
  cave: cave(10_000),
  rocks: rocks(),
};
