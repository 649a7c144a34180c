import { type Box, centredBox, grown } from '../../geometry/box';
import type { Vector } from '../../geometry/vector';
import { bounded, type Bounds } from '../bounds';
import { length, type Scalar } from '../maths/scalar';

/** The bounds of a shape whose distance is exact outside this box. */
export function around(box: Box, level: number): Bounds {
  return bounded(grown(box, level));
}

export function aroundCentre(halfSize: Vector, level: number): Bounds {
  return around(centredBox(halfSize), level);
}

/** Rounding cuts inward, so it stops at half the shortest side. */
export function fittedRound(round: number, sides: readonly number[]): number {
  return Math.min(round, Math.min(...sides) / 2);
}

/** The exact distance to a product of solids at right angles, from the distance to each. */
export function product(...distances: Scalar[]): Scalar {
  const farthest = distances.reduce((a, b) => a.max(b));
  const outside = length(...distances.map((distance) => distance.max(0)));
  return farthest.negated().below(0).choose(outside, farthest);
}
