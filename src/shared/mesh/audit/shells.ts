/** A surface's connected pieces, and which of their triangles are wound against the rest. */
import type { Box } from '../../geometry/box';
import { areaVector } from '../separate';
import type { Surface } from './surface';

export interface Shell {
  /** Its triangles are `order` from `start` up to `end`. */
  readonly start: number;
  readonly end: number;
  /** As most of its triangles are wound. It is negative around a void. */
  readonly volume: number;
  readonly isClosed: boolean;
}

export interface Shells {
  readonly list: readonly Shell[];
  readonly order: Int32Array;
  /** For each triangle: 1 if it is wound against most of its shell. */
  readonly isTurned: Uint8Array;
}

/** @param mates As `pairSides` gives them. */
export function shellsOf(surface: Surface, mates: Int32Array): Shells {
  const { indices } = surface;
  const count = indices.length / 3;
  const order = new Int32Array(count);
  const isMet = new Uint8Array(count);
  const isTurned = new Uint8Array(count);
  const list: Shell[] = [];
  for (let seed = 0, end = 0; seed < count; seed++) {
    if (isMet[seed]) continue;
    const start = end;
    let turned = 0;
    let isClosed = true;
    isMet[(order[end++] = seed)] = 1;
    for (let at = start; at < end; at++) {
      const triangle = order[at];
      turned += isTurned[triangle];
      for (let side = 3 * triangle; side < 3 * triangle + 3; side++) {
        const mate = mates[side];
        const neighbour = Math.floor(mate / 3);
        isClosed &&= mate >= 0;
        if (mate < 0 || isMet[neighbour]) continue;
        isMet[(order[end++] = neighbour)] = 1;
        isTurned[neighbour] = isTurned[triangle] ^ Number(indices[mate] === indices[side]);
      }
    }
    const triangles = order.subarray(start, end);
    if (2 * turned > triangles.length) for (const each of triangles) isTurned[each] ^= 1;
    list.push({ start, end, isClosed, volume: volumeOf(surface, triangles, isTurned) });
  }
  return { list, order, isTurned };
}

/** Of the cones from one of its own points, which keeps a small shell exact far from the origin. */
function volumeOf(
  { positions, indices }: Surface,
  triangles: Int32Array,
  isTurned: Uint8Array,
): number {
  const apex = 3 * indices[3 * triangles[0]];
  const area = new Float64Array(3);
  let sum = 0;
  for (const triangle of triangles) {
    const first = indices[3 * triangle];
    areaVector(positions, first, indices[3 * triangle + 1], indices[3 * triangle + 2], area);
    const sign = 1 - 2 * isTurned[triangle];
    for (let axis = 0; axis < 3; axis++)
      sum += sign * area[axis] * (positions[3 * first + axis] - positions[apex + axis]);
  }
  return sum / 6;
}

export function boundsOfShell({ positions, indices }: Surface, triangles: Int32Array): Box {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const triangle of triangles) {
    for (let n = 0; n < 9; n++) {
      const value = positions[3 * indices[3 * triangle + Math.floor(n / 3)] + (n % 3)];
      min[n % 3] = Math.min(min[n % 3], value);
      max[n % 3] = Math.max(max[n % 3], value);
    }
  }
  return { min, max };
}
