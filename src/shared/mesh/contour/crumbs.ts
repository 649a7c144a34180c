/**
 * Near an acute tip or edge, a sample can lie in the solid while the lattice shows no link from it
 * to the rest. It would become a loose speck, or in a crevice a sealed bubble. The field tells such
 * a crumb from a small thing that really stands alone: from a crumb, the solid runs on.
 */
import { magnitude, perAxis, scaled, type Vector } from '../../geometry/vector';
import type { BrickSamples } from './brick-samples';

/** In cells: nothing that holds one sample and no more reaches this far from it. */
export const CRUMB_REACH = 1.8;

/** The whole offsets of at most this size on every axis, but for zero. */
function offsetsUpTo(most: number): Vector[] {
  const side = 2 * most + 1;
  return Array.from({ length: side ** 3 }, (_, n) =>
    perAxis((i) => (Math.floor(n / side ** i) % side) - most),
  ).filter((offset) => magnitude(offset) > 0);
}

const withSteps = (steps: number): Vector[] =>
  offsetsUpTo(1).filter((offset) => offset.filter(Boolean).length === steps);

/** Each is a few offsets in a row. */
type Rays = readonly (readonly Vector[])[];

const ALONG_EDGES: Rays = withSteps(1).map((offset) => [offset]);
const ACROSS_FACES: Rays = withSteps(2).map((offset) => [scaled(offset, 0.5), offset]);
const OUTWARD: Rays = offsetsUpTo(2).map((offset) =>
  [1, 2, 3].map((third) => scaled(offset, (CRUMB_REACH * third) / (3 * magnitude(offset)))),
);

/** It asks the field alone, so every brick that shares the sample gets the same answer. */
export function isCrumb(samples: BrickSamples, sample: number): boolean {
  const inside = samples.value(sample) < 0;
  const runsOn = (rays: Rays): boolean => {
    let point = 0;
    for (const ray of rays)
      for (const at of ray) samples.place(point++, sample, at[0], at[1], at[2]);
    samples.evaluator.run('distance', point);
    return rays.some((ray, i) =>
      ray.every((_, j) => samples.answer(i * ray.length + j) < 0 === inside),
    );
  };
  return !runsOn(ALONG_EDGES) && !runsOn(ACROSS_FACES) && runsOn(OUTWARD);
}
