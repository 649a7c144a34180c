/** The fixed-point field, asked and answered in metres. Beyond its range nothing is found, and nothing proved. */
import type { Box } from '../geometry/box';
import { scaled, type Vector } from '../geometry/vector';
import {
  FARTHEST,
  METRE,
  RANGE,
  type Scope,
  type SolidName,
  toRaw,
  toRawPoint,
  UNIT,
} from '../query/answers';
import { SKIN } from '../query/part';
import type { SolidWorld } from '../query/solid-world';

/** In metres: the evaluator's stated error. */
export const ARITHMETIC = 0.0002;

/** In metres: a value nearer to zero is on the surface. */
export const ROUNDING = SKIN / METRE;

/** A point of a surface, and the way out there. */
export interface Spot {
  readonly position: Vector;
  readonly normal: Vector;
}

export interface FieldSpot extends Spot, SolidName {
  /** Negative from inside. */
  readonly distance: number;
}

function isInRange(point: Vector): boolean {
  return point.every((value) => Math.abs(value) * METRE <= RANGE);
}

function lengthOf(metres: number): number {
  return Math.min(toRaw(metres), FARTHEST);
}

export class FieldGauge {
  constructor(private readonly world: SolidWorld) {}

  boundsOf(name: SolidName): Box | undefined {
    const raw = this.world.boundsOf(name);
    return raw && { min: scaled(raw.min, 1 / METRE), max: scaled(raw.max, 1 / METRE) };
  }

  /** Infinity if it is `reach` or more. */
  valueAt(point: Vector, reach: number, scope: Scope): number {
    if (!isInRange(point)) return Infinity;
    const value = this.world.distance(toRawPoint(point), lengthOf(reach), scope);
    return value < lengthOf(reach) ? value / METRE : Infinity;
  }

  isSolid(point: Vector, scope: Scope): boolean {
    return this.valueAt(point, ARITHMETIC, scope) < -ROUNDING;
  }

  /** Not on a seam between two shapes that touch, where the field is zero. */
  isAir(point: Vector, scope: Scope): boolean {
    return this.valueAt(point, ARITHMETIC, scope) > 0;
  }

  steepnessAt(point: Vector, scope: Scope): number {
    return (
      (isInRange(point) && this.world.sample(toRawPoint(point), FARTHEST, scope)?.steepness) || 1
    );
  }

  /** Whether the field's value alone proves that no surface is so near, on either side. */
  provesClear(point: Vector, radius: number, scope: Scope): boolean {
    if (!isInRange(point)) return false;
    const sample = this.world.sample(toRawPoint(point), FARTHEST, scope);
    return sample !== undefined && Math.abs(sample.distance) > toRaw(radius) * sample.steepness;
  }

  /** The nearest surface of each solid that is within the radius or holds the point, the deepest first. */
  surfacesNear(point: Vector, radius: number, scope: Scope): FieldSpot[] {
    if (!isInRange(point)) return [];
    return this.world.contacts(toRawPoint(point), lengthOf(radius), scope).map((contact) => ({
      ...contact,
      distance: contact.distance / METRE,
      position: scaled(contact.position, 1 / METRE),
      normal: scaled(contact.normal, 1 / UNIT),
    }));
  }
}
