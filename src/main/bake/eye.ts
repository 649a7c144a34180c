import type { Placed } from '../../shared/document/placements';
import { inverseRows } from '../../shared/geometry/affine';
import { dot, magnitude, perAxis, subtract, type Vector } from '../../shared/geometry/vector';

/** A point of the world, in the frame of the creation's nearest copy. */
export function seenFrom(
  placed: readonly Placed[],
  creation: string,
  eye: Vector,
): Vector | undefined {
  let [nearest, least]: [Placed | undefined, number] = [undefined, Infinity];
  for (const copy of placed) {
    if (copy.entry.creation !== creation) continue;
    const distance = magnitude(subtract(eye, copy.toWorld.origin));
    if (distance < least) [nearest, least] = [copy, distance];
  }
  if (!nearest) return undefined;
  const [rows, offset] = [inverseRows(nearest.toWorld), subtract(eye, nearest.toWorld.origin)];
  return perAxis((i) => dot(rows[i], offset));
}
