/** What the boolean blends share: each is a minimum, with some of its signs turned. */
import { type BlendDefinition, type Interval, NO_TAG, type Seam, type Tagged } from '../definition';
import type { Scalar } from '../maths/scalar';

type Sign = 1 | -1;

function turn(interval: Interval, sign: Sign): void {
  if (sign > 0) return;
  const { low, high } = interval;
  interval.low = -high;
  interval.high = -low;
}

/** Turns `a` into the range of the seam's minimum of both. */
export function minimumRange(a: Interval, b: Interval, { definition, width }: Seam): void {
  a.low = definition.minOf(a.low, b.low, width);
  a.high = definition.minOf(a.high, b.high, width);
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
    forward(a, b, seam) {
      turn(a, outer);
      turn(b, inner);
      minimumRange(a, b, seam);
      turn(a, outer);
    },
    backward(a, b, needed, { definition, width }) {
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
