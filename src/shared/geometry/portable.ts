/**
 * The functions of `Math` that no standard pins down, made of those that one does: + - × ÷ and the
 * square root. Each gives the same bits in every engine, within a few of the true value's last.
 * Angles are in radians. ESLint forbids the originals wherever a result reaches the simulation.
 */

/** The sum of `coefficients[n] · xⁿ`. */
function polynomial(coefficients: readonly number[], x: number): number {
  let total = 0;
  for (let n = coefficients.length - 1; n >= 0; n--) total = total * x + coefficients[n];
  return total;
}

function terms(count: number, coefficient: (n: number) => number): number[] {
  return Array.from({ length: count }, (_, n) => coefficient(n));
}

const factorial = (n: number): number => (n < 2 ? 1 : n * factorial(n - 1));
const alternating = (n: number): number => (n % 2 ? -1 : 1);

const SINE = terms(9, (n) => -alternating(n) / factorial(2 * n + 3));
const COSINE = terms(10, (n) => alternating(n) / factorial(2 * n));
const ARC_TANGENT = terms(22, (n) => -alternating(n) / (2 * n + 3));
const EXPONENTIAL = terms(15, (n) => 1 / factorial(n));
const LOGARITHM = terms(12, (n) => 2 / (2 * n + 1));

/** Constants in parts. The first has so few bits that a whole multiple of it is exact. */
const QUARTER_HIGH = Math.fround(Math.PI / 2);
const QUARTER_MIDDLE = Math.PI / 2 - QUARTER_HIGH;
const QUARTER_LOW = 6.123233995736766e-17;
const LN2_HIGH = Math.fround(Math.LN2);
const LN2_LOW = Math.LN2 - LN2_HIGH + 2.3190468138462996e-17;

export function squared(x: number): number {
  return x * x;
}

export function hypot(...components: number[]): number {
  let sum = 0;
  for (const component of components) sum += component * component;
  return Math.sqrt(sum);
}

/** The sine of `angle` and so many quarter turns more. */
function turnedSine(angle: number, more: number): number {
  const quarters = Math.round(angle / (Math.PI / 2));
  const x = angle - quarters * QUARTER_HIGH - quarters * QUARTER_MIDDLE - quarters * QUARTER_LOW;
  const quadrant = ((quarters % 4) + more) & 3;
  const size = quadrant & 1 ? polynomial(COSINE, x * x) : x + x * x * x * polynomial(SINE, x * x);
  return quadrant & 2 ? -size : size;
}

export function sin(angle: number): number {
  return turnedSine(angle, 0);
}

export function cos(angle: number): number {
  return turnedSine(angle, 1);
}

export function tan(angle: number): number {
  return sin(angle) / cos(angle);
}

/** Of a tangent from 0 to 1. */
function octantAngle(tangent: number): number {
  const isLarge = tangent > Math.SQRT2 - 1;
  const x = isLarge ? (tangent - 1) / (tangent + 1) : tangent;
  return (isLarge ? Math.PI / 4 : 0) + (x + x * x * x * polynomial(ARC_TANGENT, x * x));
}

const isNegative = (x: number): boolean => x < 0 || Object.is(x, -0);

export function atan2(y: number, x: number): number {
  const [across, up] = [Math.abs(x), Math.abs(y)];
  const acute =
    up > across ? Math.PI / 2 - octantAngle(across / up) : octantAngle(up === 0 ? 0 : up / across);
  const size = isNegative(x) ? Math.PI - acute : acute;
  return isNegative(y) ? -size : size;
}

export function asin(sine: number): number {
  return atan2(sine, Math.sqrt((1 - sine) * (1 + sine)));
}

export function acos(cosine: number): number {
  return atan2(Math.sqrt((1 - cosine) * (1 + cosine)), cosine);
}

function wholePower(base: number, exponent: number): number {
  let result = 1;
  for (let rest = Math.abs(exponent), factor = base; rest > 0; rest >>= 1, factor *= factor)
    if (rest & 1) result *= factor;
  return exponent < 0 ? 1 / result : result;
}

export function exp(x: number): number {
  if (Math.abs(x) > 709) return x > 0 ? Infinity : 0;
  const doublings = Math.round(x * Math.LOG2E);
  const rest = x - doublings * LN2_HIGH - doublings * LN2_LOW;
  return polynomial(EXPONENTIAL, rest) * wholePower(2, doublings);
}

/** A whole number of doublings, and the natural logarithm of the factor that is left. */
function logarithmParts(x: number): [doublings: number, rest: number] {
  if (!(x > 0 && x < Infinity)) return [0, x === 0 ? -Infinity : x > 0 ? x : NaN];
  let [doublings, factor] = [0, x];
  for (; factor > Math.SQRT2; factor /= 2) doublings++;
  for (; factor < Math.SQRT1_2; factor *= 2) doublings--;
  const z = (factor - 1) / (factor + 1);
  return [doublings, z * polynomial(LOGARITHM, z * z)];
}

export function log(x: number): number {
  const [doublings, rest] = logarithmParts(x);
  return doublings * LN2_HIGH + (doublings * LN2_LOW + rest);
}

/** Exact for a power of two. */
export function log2(x: number): number {
  const [doublings, rest] = logarithmParts(x);
  return doublings + rest * Math.LOG2E;
}

/** A whole exponent multiplies, and so is exact wherever the result can be. */
export function pow(base: number, exponent: number): number {
  const isWhole = Number.isInteger(exponent) && Math.abs(exponent) <= 1024;
  return isWhole ? wholePower(base, exponent) : exp(exponent * log(base));
}
