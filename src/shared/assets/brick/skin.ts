/**
 * The solid's true surface, as the lattice meets it: a point on every edge from an inside sample to
 * an outside one. Unlike the triangles, it spans holes and has no walls where parts overlap.
 */
import { perAxis } from '../../geometry/vector';
import { BLOCK, CELLS, type Grid, SAMPLES } from './layout';
import type { Sides } from './sides';

export interface Patch {
  /** For each of the block's samples, 1 if it is inside. */
  readonly inside: Uint8Array;
  /** In cells: on the edges that start in the block. */
  readonly points: Float32Array;
}

export interface Skin {
  /** For each corner of a block, 1 if it is inside. */
  readonly inside: Uint8Array;
  /** By block, for those that the surface passes through. */
  readonly patches: ReadonlyMap<number, Patch>;
}

/** The samples on each face of a block, and the step to the block beyond it. */
const FACES = [0, 1, 2].flatMap((axis) =>
  [-1, 1].map((side) => ({
    step: perAxis((i) => (i === axis ? side : 0)),
    samples: Array.from({ length: SAMPLES.count }, (_, i) => i).filter(
      (i) => SAMPLES.pointOf(i)[axis] === (side < 0 ? 0 : BLOCK),
    ),
  })),
);

function patchOf(sides: Sides, [left, bottom, back]: readonly number[]): Patch | undefined {
  const inside = new Uint8Array(SAMPLES.count);
  SAMPLES.forEach((x, y, z, i) => (inside[i] = +sides.isInside(left + x, bottom + y, back + z)));
  if (!inside.includes(1 - inside[0])) return undefined;
  const points: number[] = [];
  const [alongX, alongY, alongZ] = sides.rays;
  const [, row, layer] = SAMPLES.strides;
  CELLS.forEach((i, j, k) => {
    const at = SAMPLES.indexOf(i, j, k);
    const x = left + i,
      y = bottom + j,
      z = back + k;
    if (inside[at] !== inside[at + 1]) points.push(alongX.crossingAfter(y, z, x), y, z);
    if (inside[at] !== inside[at + row]) points.push(x, alongY.crossingAfter(z, x, y), z);
    if (inside[at] !== inside[at + layer]) points.push(x, y, alongZ.crossingAfter(x, y, z));
  });
  return { inside, points: Float32Array.from(points) };
}

/** It looks wherever a triangle lies or a block's corners differ, and follows the surface from there. */
export function skinOf(sides: Sides, blocks: Grid): Skin {
  const { corners } = blocks;
  const inside = new Uint8Array(corners.count);
  corners.forEach((x, y, z, i) => (inside[i] = +sides.isInside(BLOCK * x, BLOCK * y, BLOCK * z)));

  const suspects = new Set<number>();
  const { cube } = corners;
  blocks.forEach((x, y, z, block) => {
    const at = corners.indexOf(x, y, z);
    if (cube.some((step) => inside[at + step] !== inside[at])) suspects.add(block);
  });
  sides.rays.forEach((rays, axis) => {
    const [w, u, v] = [0, 1, 2].map((turn) => blocks.strides[(axis + turn) % 3]);
    const blockOf = (cells: number): number => Math.floor(cells / BLOCK);
    rays.forEachCrossing((i, j, k) =>
      suspects.add(u * blockOf(i) + v * blockOf(j) + w * blockOf(k)),
    );
  });

  const patches = new Map<number, Patch>();
  for (const block of suspects) {
    const [x, y, z] = blocks.pointOf(block);
    const patch = patchOf(sides, [BLOCK * x, BLOCK * y, BLOCK * z]);
    if (!patch) continue;
    patches.set(block, patch);
    for (const {
      step: [i, j, k],
      samples,
    } of FACES) {
      const isCut = samples.some((sample) => patch.inside[sample] !== patch.inside[samples[0]]);
      if (isCut && blocks.has(x + i, y + j, z + k))
        suspects.add(blocks.indexOf(x + i, y + j, z + k));
    }
  }
  return { inside, patches };
}
