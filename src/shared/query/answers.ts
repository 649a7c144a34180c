/**
 * The numbers and answers of the fixed-point queries. Every length and position is a whole number of
 * 1/65536 m, and every part of a normal a whole number of 2^-30. Doubles hold both exactly.
 */
import type { Vector } from '../geometry/vector';
import { LIMITS } from '../limits';

export const METRE = 2 ** 16;
/** The length of a normal. */
export const UNIT = 2 ** 30;

/** No coordinate of a query is larger. */
export const RANGE = LIMITS.metres * METRE;
/** No distance is measured beyond this, and no cast is longer. */
export const FARTHEST = LIMITS.queryMetres * METRE;

/** Adding zero turns -0 into 0, which a hash could tell apart. */
export function whole(value: number): number {
  return Math.round(value) + 0;
}

export function toRaw(metres: number): number {
  return whole(metres * METRE);
}

export function toRawPoint([x, y, z]: Vector): Vector {
  return [toRaw(x), toRaw(y), toRaw(z)];
}

export interface SolidName {
  /** The placement's id. */
  readonly placement: number;
  /** The bake group's name, as `divisionsOf` gives it. Missing for the creation's main solid. */
  readonly solid: string | undefined;
}

/** The solids that one query may meet. Without one, it meets all that are not left out. */
export type Scope = (name: SolidName) => boolean;

/** The field at a point. */
export interface Slope extends SolidName {
  /** Negative inside. */
  readonly distance: number;
  /** In 2^-30. Its length is `UNIT` only where the field is a true distance. */
  readonly gradient: Vector;
  /** The steepest slope of this solid's field, as a plain number. It is 1 for most. */
  readonly steepness: number;
  /** Whether so many copies lie around that the field was only measured to be at least this far. */
  readonly capped: boolean;
}

export interface Sample extends Slope {
  /**
   * Whether a change of sign confirmed a surface that far away. If not, the distance is only a
   * bound: no surface is nearer than `|distance| / steepness`.
   */
  readonly exact: boolean;
  readonly material: string | undefined;
}

/** A point of a real surface, confirmed by a change of sign. */
export interface Contact extends SolidName {
  /** From the point that was asked about. Negative if that is inside. */
  readonly distance: number;
  readonly position: Vector;
  /** The way out of the solid. */
  readonly normal: Vector;
}

/** Where a cast ended. `distance` is the way travelled, and `position` is on the surface. */
export interface Hit extends Contact {
  /** If not, the cast ran out of steps: the way is clear this far, and unknown beyond. */
  readonly exact: boolean;
  readonly material: string | undefined;
}

/** A no that is not exact is one that the field could not prove. */
export interface Verdict {
  readonly answer: boolean;
  readonly exact: boolean;
}
