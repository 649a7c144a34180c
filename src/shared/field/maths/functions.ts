/**
 * Transcendental functions, composed from the primitive operations. No target's maths library is
 * involved, so each target gives the same answer on every machine. All are power series after a
 * range reduction, with an error of about 2e-7.
 */
import { apply, literal, RATIO, type Scalar } from './scalar';

function series(x: Scalar, terms: number, coefficient: (power: number) => number): Scalar {
  let total = literal(coefficient(terms - 1));
  for (let power = terms - 2; power >= 0; power--) total = total.times(x).plus(coefficient(power));
  return total;
}

function factorial(n: number): number {
  return n < 2 ? 1 : n * factorial(n - 1);
}

function nearestWhole(x: Scalar): Scalar {
  return x.plus(0.5).floor();
}

/** Of an angle in whole turns, which reduce exactly however many there are. */
export function sin(turns: Scalar): Scalar {
  const wrapped = turns.minus(nearestWhole(turns));
  const mirrored = wrapped.below(0).choose(-0.5, 0.5).minus(wrapped);
  const quarter = wrapped.abs().below(0.25).choose(wrapped, mirrored);
  const radians = quarter.times(2 * Math.PI);
  const odd = series(radians.times(radians), 6, (n) => (n % 2 ? -1 : 1) / factorial(2 * n + 1));
  return radians.times(odd);
}

/** Of an angle in whole turns. */
export function cos(turns: Scalar): Scalar {
  return sin(turns.minus(nearestWhole(turns)).plus(0.25));
}

/** The angle of (x, y) in whole turns, from -0.5 to 0.5; 0 at the origin. */
export function atan2(y: Scalar, x: Scalar): Scalar {
  const [across, up] = [x.abs(), y.abs()];
  const steep = across.below(up);
  const tangent = steep.choose(across, up).over(steep.choose(up, across).max(1e-18));
  // Halving the angle brings the tangent under 0.42, where the series converges quickly.
  const half = tangent.over(tangent.times(tangent).plus(1).sqrt().plus(1));
  const odd = series(half.times(half), 8, (n) => (n % 2 ? -1 : 1) / (2 * n + 1));
  const octant = half.times(odd).times(1 / Math.PI);
  const quadrant = steep.choose(literal(0.25).minus(octant), octant);
  const halfTurn = x.below(0).choose(literal(0.5).minus(quadrant), quadrant);
  return y.below(0).choose(halfTurn.negated(), halfTurn);
}

/** For arguments from -80 to 80; beyond them it stays level. */
export function exp(x: Scalar): Scalar {
  const limited = x.clamp(-80, 80);
  const doublings = nearestWhole(limited.times(Math.LOG2E));
  const rest = limited.minus(doublings.times(Math.LN2));
  return series(rest, 8, (n) => 1 / factorial(n)).times(apply('powerOfTwo', RATIO, doublings));
}

/** The natural logarithm of a positive ratio. */
export function log(x: Scalar): Scalar {
  const doublings = apply('exponent', RATIO, x.times(Math.SQRT2));
  const nearOne = x.over(apply('powerOfTwo', RATIO, doublings));
  const z = nearOne.minus(1).over(nearOne.plus(1));
  const odd = series(z.times(z), 5, (n) => 2 / (2 * n + 1));
  return z.times(odd).plus(doublings.times(Math.LN2));
}
