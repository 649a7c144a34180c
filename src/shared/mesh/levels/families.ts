import type { Chunk } from '../chunk';
import { CHUNK } from '../lattice';

/** A node's children: a range of the nodes of the level below. */
export type Family = readonly [start: number, end: number];

/**
 * The shape of the tree over these chunks, from level 1 up to the root.
 * @param chunks In the octree's order, in which neighbours are together.
 */
export function familiesOf(chunks: readonly Pick<Chunk, 'origin'>[]): Family[][] {
  const levels: Family[][] = [];
  let origins = chunks.map((chunk) => chunk.origin);
  for (let shift = Math.log2(CHUNK); origins.length > 1; shift++) {
    // Halving never joins the two sides of the origin, so the last few are joined wherever they are.
    const areFew =
      origins.length <= 8 &&
      [0, 1, 2].every((axis) => new Set(origins.map((at) => at[axis] >> shift)).size <= 2);
    const families: Family[] = [];
    for (let start = 0, end = 1; start < origins.length; start = end++) {
      const [x, y, z] = origins[start];
      for (; end < origins.length; end++) {
        const apart = (origins[end][0] ^ x) | (origins[end][1] ^ y) | (origins[end][2] ^ z);
        if (!areFew && apart >> (shift + 1) !== 0) break;
      }
      families.push([start, end]);
    }
    levels.push(families);
    origins = families.map(([start]) => origins[start]);
  }
  return levels;
}
