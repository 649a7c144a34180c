/** One solid of one placement, where it stands. Its methods take and give raw units in the world, unrounded. */
import type { Ball } from '../field/definition';
import { type Affine, inverseRows } from '../geometry/affine';
import type { Box } from '../geometry/box';
import { acos, cos, squared } from '../geometry/portable';
import type { Ray, Span } from '../geometry/ray';
import { clamp, cross, dot, magnitude, subtract, type Vector } from '../geometry/vector';
import type { SolidName } from './answers';
import type { Offset } from './offset';

/** In raw units: how far below zero the field must fall to be solid, and not rounding. */
export const SKIN = 3;

/** A point of a real surface. */
export interface Near {
  /** Negative from inside. */
  readonly distance: number;
  readonly position: Vector;
  /** Of unit length. */
  readonly normal: Vector;
}

export interface Probe {
  readonly value: number;
  readonly gradient: Offset;
  /** Whether the value is only the farthest that could be measured. */
  readonly isCapped: boolean;
}

export interface Part {
  readonly name: SolidName;
  readonly steepness: number;
  /** The longest step that a cast takes blindly, beside a surface. */
  readonly stride: number;
  /** One whose distance its value is never less than, if such a ball is known. */
  ball?(): Ball | undefined;
  /** Holds every point within `band` of the solid, and every one whose value is at most that. */
  boxAt(band: number): Box | undefined;
  /** A whole number. If it is above `reach`, it may be infinity instead. */
  valueAt(point: Vector, reach: number): number;
  /** No more than the value. It is the value if that is at most `reach`, or is cheap to have. */
  leastAt(point: Vector, reach: number): number;
  /** If the value is above `reach`, it may be capped at infinity instead. */
  probe(point: Vector, reach?: number): Probe;
  materialAt(point: Vector): string | undefined;
  /** The nearest surface, if it is within `radius` or the point is inside. */
  nearest(point: Vector, radius: number): Near | undefined;
  /** A surface that is found quickly, and that is the nearest if it is as near as the value says. */
  witness(point: Vector): Near | undefined;
  /** Of a solid with no inside, which marching would pass through. */
  pierce?(ray: Ray, span: Span): Near | undefined;
}

/** As a share of a squared length. */
const ROUNDING = 1e-12;

/** The least by which a transform multiplies any length. */
export function smallestScale(affine: Affine): number {
  const { x, y, z } = affine;
  const isSquare = (a: Vector, b: Vector): boolean =>
    Math.abs(dot(a, b)) <= ROUNDING * magnitude(a) * magnitude(b);
  if (isSquare(x, y) && isSquare(y, z) && isSquare(z, x))
    return Math.min(magnitude(x), magnitude(y), magnitude(z));
  // It is sheared. The inverse's greatest stretch, squared, is the largest root of a cubic.
  const rows = inverseRows(affine);
  const mean = rows.reduce((sum, row) => sum + dot(row, row), 0) / 3;
  const [a, b, c] = rows.map((row, i) =>
    subtract(
      [dot(row, rows[0]), dot(row, rows[1]), dot(row, rows[2])],
      [i === 0 ? mean : 0, i === 1 ? mean : 0, i === 2 ? mean : 0],
    ),
  );
  const spread = Math.sqrt((dot(a, a) + dot(b, b) + dot(c, c)) / 6);
  const cosine = clamp(dot(a, cross(b, c)) / (2 * spread * squared(spread)), -1, 1);
  return 1 / Math.sqrt(mean + 2 * spread * cos(acos(cosine) / 3));
}
