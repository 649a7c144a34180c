/**
 * Every collider is one shape: the points within `radius` of a box, its core. A sphere's core is a
 * point and a capsule's a line. Distances are exact, inside and out. Metres throughout.
 */
import { type ColliderEntry, collisionOf } from '../document/play/collider';
import type { Creation } from '../document/schema';
import {
  type Affine,
  affineOf,
  compose,
  mapDirection,
  mapPoint,
  rigidPartOf,
} from '../geometry/affine';
import { type Box, centredBox, grown, mapBox } from '../geometry/box';
import {
  clamp,
  dot,
  magnitude,
  ORIGIN,
  perAxis,
  scaled,
  subtract,
  type Vector,
} from '../geometry/vector';

export interface Collider {
  readonly shape: ColliderEntry['shape'];
  /** Of its centre. It only turns and moves. */
  readonly frame: Affine;
  /** Half the sides of the core. The collider reaches `radius` farther. */
  readonly half: Vector;
  readonly radius: number;
}

/** The nearest point of a surface. */
export interface Nearest {
  /** Negative inside. */
  readonly distance: number;
  readonly position: Vector;
  /** Outward. */
  readonly normal: Vector;
}

/** Under an uneven scale it keeps its kind, and a radius takes the smallest factor across it. */
export function compileCollider(entry: ColliderEntry, toWorld: Affine): Collider {
  const whole = compose(toWorld, affineOf(entry));
  const scale = [whole.x, whole.y, whole.z].map(magnitude);
  const placed = { shape: entry.shape, frame: rigidPartOf(whole) };
  const least = Math.min(...scale);
  if (entry.shape === 'sphere') return { ...placed, half: ORIGIN, radius: entry.radius * least };
  if (entry.shape === 'capsule') {
    const reach = (entry.length / 2 + entry.radius) * scale[1];
    const radius = Math.min(entry.radius * Math.min(scale[0], scale[2]), reach);
    return { ...placed, half: [0, reach - radius, 0], radius };
  }
  const outer = perAxis((i) => (entry.size[i] * scale[i]) / 2);
  const radius = Math.min(entry.round * least, ...outer);
  return { ...placed, half: perAxis((i) => outer[i] - radius), radius };
}

/** Those that stop bodies: all of the creation's, in its order, or none. */
export function activeColliders(creation: Creation): readonly ColliderEntry[] {
  const collision = collisionOf(creation);
  return collision === 'colliders' || collision === 'both' ? (creation.colliders ?? []) : [];
}

export function fieldCollides(creation: Creation): boolean {
  const collision = collisionOf(creation);
  return collision === 'field' || collision === 'both';
}

/** A point of the outer frame, in one that only turns and moves. */
export function pointWithin({ x, y, z, origin }: Affine, point: Vector): Vector {
  const offset = subtract(point, origin);
  return [dot(offset, x), dot(offset, y), dot(offset, z)];
}

export function nearestOn({ frame, half, radius }: Collider, point: Vector): Nearest {
  const local = pointWithin(frame, point);
  let away = perAxis((i) => local[i] - clamp(local[i], -half[i], half[i]));
  let fromCore = magnitude(away);
  if (fromCore > 1e-12) away = scaled(away, 1 / fromCore);
  else {
    const depths = perAxis((i) => Math.abs(local[i]) - half[i]);
    fromCore = Math.max(...depths);
    const axis = depths.indexOf(fromCore);
    away = perAxis((i) => (i !== axis ? 0 : local[i] < 0 ? -1 : 1));
  }
  const [distance, normal] = [fromCore - radius, mapDirection(frame, away)];
  return { distance, normal, position: subtract(point, scaled(normal, distance)) };
}

export function distanceTo(collider: Collider, point: Vector): number {
  return nearestOn(collider, point).distance;
}

/** The point of the surface that lies from a point of the core along a unit vector, both in its own frame. */
export function surfacePoint({ frame, radius }: Collider, core: Vector, away: Vector): Vector {
  return mapPoint(
    frame,
    perAxis((i) => core[i] + radius * away[i]),
  );
}

export function boundsOf({ frame, half, radius }: Collider): Box {
  return grown(mapBox(frame, centredBox(half)), radius);
}
