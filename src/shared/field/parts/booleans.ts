/** What the boolean blends share: each is a minimum, with some of its signs turned. */
import { type BlendDefinition, type Interval, NO_TAG, type Seam, type Tagged } from '../definition';
import type { Scalar } from '../maths/scalar';

type Sign = 1 | -1;

export function turn(interval: Interval, sign: Sign): void {
  if (sign > 0) return;
  const { low, high } = interval;
  interval.low = -high;
  interval.high = -low;
}

export function minimumOf({ definition, width, steps }: Seam, a: number, b: number): number {
  return definition.minOf(a, b, width, steps);
}

/** Turns a value's range into its size's. */
export function absolute(range: Interval): void {
  const { low, high } = range;
  range.low = Math.max(low, -high, 0);
  range.high = Math.max(-low, high);
}

/** The blend `outer · min(outer · a, inner · b)`. */
export function signedMinimum(
  outer: Sign,
  inner: Sign,
): Pick<BlendDefinition, 'distance' | 'forward' | 'backward' | 'ignores' | 'signs'> {
  const signed = (x: Scalar, sign: Sign): Scalar => (sign > 0 ? x : x.negated());
  return {
    signs: { outer, inner },
    ignores: inner > 0 ? 'above' : 'below',
    distance: (a, b, min) => signed(min(signed(a, outer), signed(b, inner)), outer),
    forward(a, b, { seam }) {
      turn(a, outer);
      turn(b, inner);
      a.low = minimumOf(seam, a.low, b.low);
      a.high = minimumOf(seam, a.high, b.high);
      turn(a, outer);
    },
    backward(a, b, needed, { seam: { definition, width } }) {
      turn(a, outer);
      turn(b, inner);
      const low = outer > 0 ? needed.low : -needed.high;
      const high = outer > 0 ? needed.high : -needed.low;
      // An argument stops mattering once it is a seam's width above the other, or too far above
      // the needed results for the seam to pull it down to them.
      const aHigh = Math.min(b.high + width, high + definition.halo(b.low - high, width));
      const bHigh = Math.min(a.high + width, high + definition.halo(a.low - high, width));
      a.low = b.low = low;
      a.high = aHigh;
      b.high = bHigh;
      turn(a, outer);
      turn(b, inner);
    },
  };
}

/** `tag`, unless the shape has none. */
export function tagOr(tag: Scalar, fallback: Scalar): Scalar {
  return tag.below(NO_TAG + 0.5).choose(fallback, tag);
}

/** The tags of whichever solid the point is deeper in; on a shared face, the later one's. */
export function nearerTags(a: Tagged, b: Tagged, tie: Scalar): Omit<Tagged, 'distance'> {
  const later = b.distance.below(a.distance.plus(tie));
  return { surface: later.choose(b.surface, a.surface), body: later.choose(b.body, a.body) };
}

/** A cut face takes the cutter's tag if it has one, and otherwise that of the body that was cut. */
export function cutTags(a: Tagged, cutter: Tagged, tie: Scalar): Omit<Tagged, 'distance'> {
  const isCut = a.distance.plus(tie).below(cutter.distance);
  return { surface: isCut.choose(tagOr(cutter.surface, a.body), a.surface), body: a.body };
}
