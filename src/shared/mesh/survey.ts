/** Finds a creation's chunks, and notices early if their triangles would not fit in memory. */
import type { Vector } from '../geometry/vector';
import { CHUNK } from './lattice';
import type { Mesher } from './mesher';

export type Survey =
  | { readonly fits: true; readonly origins: Vector[] }
  /** `triangles` is a rough figure for the whole creation. */
  | { readonly fits: false; readonly triangles: number };

/** After this many chunks, a few of them are contoured to see what the rest will hold. */
const STRETCH = 8192;
const SAMPLED = 16;
const MOST_CHUNKS = 2 ** 20;

/** Typical of a node that may hold surface, for each square cell of one of its faces. */
const TRIANGLES_PER_FACE_CELL = 1.8;

export function survey(mesher: Mesher, mostTriangles: number, checkpoint: () => void): Survey {
  const origins: Vector[] = [];
  let estimate = 0;
  for (const origin of mesher.originsOf(CHUNK)) {
    checkpoint();
    if (origins.push(origin) % STRETCH !== 0) continue;
    for (let i = 0; i < SAMPLED; i++) {
      // An odd stride, or every pick would be the same corner of its parent node.
      const { chunk } = mesher.contour(origins.at(-1 - i * (STRETCH / SAMPLED - 1))!, checkpoint);
      estimate += ((chunk?.indices.length ?? 0) / 3) * (STRETCH / SAMPLED);
    }
    if (estimate > mostTriangles || origins.length >= MOST_CHUNKS) {
      return { fits: false, triangles: Math.max(extrapolate(mesher), estimate, mostTriangles) };
    }
  }
  return { fits: true, origins };
}

/** From the smallest nodes of which there are still few enough to count. */
function extrapolate(mesher: Mesher): number {
  let triangles = 0;
  for (let size = 2 ** 14; size >= CHUNK; size /= 2) {
    const nodes = mesher.originsOf(size);
    let count = 0;
    while (!nodes.next().done) if (++count > STRETCH) return triangles;
    triangles = TRIANGLES_PER_FACE_CELL * count * size ** 2;
  }
  return triangles;
}
