import { along, dot, type Vector } from '../../geometry/vector';
import { nearestOn } from '../colliders';
import type { Clearing, Field } from './field';
import type { Obstacle, Touch } from './touch';

/** In metres: a cast has arrived when it is this near. */
const ARRIVED = 1e-5;
const MOST_STEPS = 32;

/** A collider is convex, so the plane at its nearest point is a safe step, and few are needed. */
function castAt(
  { collider, owner }: Obstacle,
  origin: Vector,
  radius: number,
  direction: Vector,
  length: number,
): Touch | undefined {
  for (let [step, way] = [0, 0]; way <= length; step++) {
    const { distance, position, normal } = nearestOn(collider, along(origin, direction, way));
    const closing = -dot(normal, direction);
    const gap = distance - radius;
    if (gap < -ARRIVED || (closing > 0 && gap < ARRIVED) || step === MOST_STEPS)
      return { distance: way, position, normal, owner };
    if (closing <= 0) break;
    way += gap / closing;
  }
  return undefined;
}

/** The field, and the colliders in one place. */
export class Vicinity {
  constructor(
    readonly field: Field,
    readonly obstacles: readonly Obstacle[],
  ) {}

  /** The nearest point of each thing within a radius, the nearest first. With a clearing, the field is only felt. */
  touches(point: Vector, radius: number, clearing?: Clearing): Touch[] {
    const { field } = this;
    const found = clearing ? field.feel(point, radius, clearing) : field.touches(point, radius);
    for (const { collider, owner } of this.obstacles) {
      const { distance, position, normal } = nearestOn(collider, point);
      if (distance <= radius) found.push({ distance, position, normal, owner });
    }
    return found.length > 1 ? found.sort((a, b) => a.distance - b.distance) : found;
  }

  /** The direction has unit length. A cast that starts in something ends at once. */
  cast(origin: Vector, radius: number, direction: Vector, length: number): Touch | undefined {
    let first = this.field.cast(origin, radius, direction, length);
    for (const obstacle of this.obstacles)
      first = castAt(obstacle, origin, radius, direction, first?.distance ?? length) ?? first;
    return first;
  }
}
