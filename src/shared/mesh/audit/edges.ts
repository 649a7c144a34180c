/**
 * How triangles meet. Side `3t + k` of triangle `t` runs from its corner `k` to the next, and shares
 * that corner's number.
 */
import { add, scaled } from '../../geometry/vector';
import type { Clusters } from './clusters';
import { pointOf, type Surface } from './surface';

export interface EdgeFaults {
  readonly open: Clusters;
  /** With more than two triangles. */
  readonly crowded: Clusters;
  /** Vertices at which separate fans of triangles touch. */
  readonly pinched: Clusters;
}

export function nextSide(side: number): number {
  return side % 3 === 2 ? side - 2 : side + 1;
}

/** The sides, sorted by their lesser vertex, and where each vertex's begin. */
function sidesByVertex({ positions, indices }: Surface): { sides: Int32Array; starts: Int32Array } {
  const lesser = (side: number): number => Math.min(indices[side], indices[nextSide(side)]);
  const starts = new Int32Array(positions.length / 3 + 1);
  for (let side = 0; side < indices.length; side++) starts[lesser(side)]++;
  for (let vertex = 1; vertex < starts.length; vertex++) starts[vertex] += starts[vertex - 1];
  const sides = new Int32Array(indices.length);
  for (let side = 0; side < indices.length; side++) sides[--starts[lesser(side)]] = side;
  return { sides, starts };
}

/** For each side, the one other side along its edge, whichever way that runs; or -1. */
export function pairSides(surface: Surface, faults: EdgeFaults): Int32Array {
  const { indices } = surface;
  const { sides, starts } = sidesByVertex(surface);
  const vertices = starts.length - 1;
  const mates = new Int32Array(indices.length).fill(-1);
  // By an edge's greater vertex, for the lesser one in hand.
  const firstSide = new Int32Array(vertices);
  const uses = new Int32Array(vertices);
  const isFaulty = new Uint8Array(vertices);
  const greater = (side: number): number => Math.max(indices[side], indices[nextSide(side)]);

  for (let vertex = 0; vertex < vertices; vertex++) {
    for (let at = starts[vertex]; at < starts[vertex + 1]; at++)
      if (uses[greater(sides[at])]++ === 0) firstSide[greater(sides[at])] = sides[at];
    for (let at = starts[vertex]; at < starts[vertex + 1]; at++) {
      const side = sides[at];
      const other = greater(side);
      const first = firstSide[other];
      if (uses[other] === 2 && side !== first) {
        mates[side] = first;
        mates[first] = side;
      } else if (uses[other] !== 2 && side === first) {
        const middle = scaled(add(pointOf(surface, vertex), pointOf(surface, other)), 0.5);
        (uses[other] === 1 ? faults.open : faults.crowded).add(middle);
        isFaulty[vertex] = isFaulty[other] = 1;
      }
    }
    for (let at = starts[vertex]; at < starts[vertex + 1]; at++) uses[greater(sides[at])] = 0;
  }
  findPinched(surface, mates, isFaulty, faults.pinched);
  return mates;
}

/** Walks once around each vertex whose edges are sound. A corner that the walk missed is in another fan. */
function findPinched(
  surface: Surface,
  mates: Int32Array,
  isFaulty: Uint8Array,
  pinched: Clusters,
): void {
  const { indices } = surface;
  const isWalked = new Uint8Array(indices.length);
  const fans = new Int32Array(isFaulty.length);
  for (let first = 0; first < indices.length; first++) {
    const vertex = indices[first];
    if (isWalked[first] || isFaulty[vertex]) continue;
    if (++fans[vertex] === 2) pinched.add(pointOf(surface, vertex));
    for (let corner = first, side = first; !isWalked[corner];) {
      isWalked[corner] = 1;
      const mate = mates[side];
      const isSameWay = indices[mate] === vertex;
      corner = isSameWay ? mate : nextSide(mate);
      side = isSameWay ? nextSide(nextSide(mate)) : corner;
    }
  }
}
