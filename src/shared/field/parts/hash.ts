/**
 * Random numbers for the points of a lattice, in arithmetic that never rounds.
 *
 * Every value is a multiple of 2^-12 with at most 12 bits more, or the square of one below 1, and
 * float32 and fixed point both hold those exactly. A processor that fuses a product with a sum
 * therefore changes nothing. The pattern repeats after 4,096 cells.
 */
import type { Scalar } from '../maths/scalar';

const STEPS = 2 ** 12;

/** Odd, and far from simple fractions of `STEPS`. */
const MULTIPLIERS = [2531, 1697, 3001];

export function fraction(x: Scalar): Scalar {
  return x.minus(x.floor());
}

/** A key for `axisHash`, from a number between 0 and 1. */
export function hashKey(random: number): number {
  return Math.floor(random * STEPS) / STEPS;
}

/** One axis's share of a point's hash: the middle digits of a square. */
export function axisHash(index: Scalar, axis: number, key: Scalar): Scalar {
  const spread = fraction(
    fraction(index.times(1 / STEPS))
      .times(MULTIPLIERS[axis])
      .plus(key),
  );
  return spread
    .times(spread)
    .times(64 * STEPS)
    .floor()
    .times(1 / STEPS);
}

/** Up to three numbers from 0 up to 1, for the sum of a point's three `axisHash`es. */
export function randomsOf(sum: Scalar, count: number): Scalar[] {
  const mixed = fraction(sum);
  const randoms = [fraction(mixed.times(mixed).times(512))];
  while (randoms.length < count) randoms.push(fraction(randoms.at(-1)!.times(32)));
  return randoms;
}
