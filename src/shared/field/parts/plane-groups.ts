/**
 * The 17 symmetry groups of the plane. Each is given by generators on a rectangular cell, and a
 * hexagonal lattice is the centred rectangle of 1 by √3.
 */

/** Takes (u, v) to `(a u + b v, c u + d v)`, and then moves it by (s, t) of the cell's sides. */
export type Symmetry = readonly [a: number, b: number, c: number, d: number, s: number, t: number];

export interface PlaneGroup {
  /** The cell's second side as a share of its first, where the group fixes that. */
  readonly aspect: number | undefined;
  /** All within one cell. The identity comes first. */
  readonly symmetries: readonly Symmetry[];
}

const SINE = Math.sqrt(3) / 2;

const HALF_TURN: Symmetry = [-1, 0, 0, -1, 0, 0];
const THIRD_TURN: Symmetry = [-0.5, -SINE, SINE, -0.5, 0, 0];
const QUARTER_TURN: Symmetry = [0, -1, 1, 0, 0, 0];
const CENTRING: Symmetry = [1, 0, 0, 1, 0.5, 0.5];
const flipU = (s: number, t: number): Symmetry => [-1, 0, 0, 1, s, t];
const FLIP_V: Symmetry = [1, 0, 0, -1, 0, 0];

function group(aspect: number | undefined, ...generators: Symmetry[]): PlaneGroup {
  const depth = aspect ?? 1;
  // Every move is a whole number of half sides.
  const wrapped = (share: number): number => (Math.round(2 * share) % 2 === 0 ? 0 : 0.5);
  const after = ([a, b, c, d, s, t]: Symmetry, [e, f, g, h, u, v]: Symmetry): Symmetry => [
    a * e + b * g,
    a * f + b * h,
    c * e + d * g,
    c * f + d * h,
    wrapped(a * u + b * v * depth + s),
    wrapped((c * u) / depth + d * v + t),
  ];
  const symmetries: Symmetry[] = [[1, 0, 0, 1, 0, 0]];
  for (const known of symmetries) {
    for (const next of generators.map((generator) => after(generator, known))) {
      const isSame = (other: Symmetry): boolean =>
        other.every((x, i) => Math.abs(x - next[i]) < 1e-9);
      if (!symmetries.some(isSame)) symmetries.push(next);
    }
  }
  return { aspect, symmetries };
}

const rectangular = (...generators: Symmetry[]): PlaneGroup => group(undefined, ...generators);
const square = (...generators: Symmetry[]): PlaneGroup => group(1, QUARTER_TURN, ...generators);
const hexagonal = (...generators: Symmetry[]): PlaneGroup =>
  group(Math.sqrt(3), CENTRING, THIRD_TURN, ...generators);

export const PLANE_GROUPS = {
  p1: rectangular(),
  p2: rectangular(HALF_TURN),
  pm: rectangular(flipU(0, 0)),
  pg: rectangular(flipU(0, 0.5)),
  cm: rectangular(flipU(0, 0), CENTRING),
  pmm: rectangular(HALF_TURN, flipU(0, 0)),
  pmg: rectangular(HALF_TURN, flipU(0.5, 0)),
  pgg: rectangular(HALF_TURN, flipU(0.5, 0.5)),
  cmm: rectangular(HALF_TURN, flipU(0, 0), CENTRING),
  p4: square(),
  p4m: square(flipU(0, 0)),
  p4g: square(flipU(0.5, 0.5)),
  p3: hexagonal(),
  p3m1: hexagonal(flipU(0, 0)),
  p31m: hexagonal(FLIP_V),
  p6: hexagonal(HALF_TURN),
  p6m: hexagonal(HALF_TURN, FLIP_V),
};
