/** What characters and bodies meet, whether it is a field, a collider or one of their own kind. */
import { type Affine, mapPoint } from '../../geometry/affine';
import { ORIGIN, scaled, subtract, type Vector } from '../../geometry/vector';
import type { Collider, Nearest } from '../colliders';
import type { Party } from '../snapshot';

export interface Owner {
  readonly party: Party;
  /** Takes its points from where they are before this tick to where they are after. Missing at rest. */
  readonly shift: Affine | undefined;
}

export interface Obstacle {
  readonly owner: Owner;
  readonly collider: Collider;
}

/** After a cast, `distance` is the way travelled. */
export interface Touch extends Nearest {
  readonly owner: Owner;
}

/** Whether nothing can push it. */
export function isScenery({ party: { kind } }: Owner): boolean {
  return kind === 'field' || kind === 'collider';
}

export function velocityAt({ shift }: Owner, point: Vector, dt: number): Vector {
  return shift ? scaled(subtract(mapPoint(shift, point), point), 1 / dt) : ORIGIN;
}
