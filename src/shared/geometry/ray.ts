import type { Box } from './box';
import { add, dot, scaled, subtract, type Vector } from './vector';

/** The points `origin + t·direction` for t from `near`. */
export interface Ray {
  readonly origin: Vector;
  readonly direction: Vector;
  /** 0 unless given. An orthographic view also sees what lies behind its eye. */
  readonly near?: number;
}

/** Values of t along a ray. */
export type Span = readonly [from: number, to: number];

const PARALLEL = 1e-6;

export function pointAlong({ origin, direction }: Ray, t: number): Vector {
  return add(origin, scaled(direction, t));
}

export function meetPlane(ray: Ray, point: Vector, normal: Vector): Vector | undefined {
  const slope = dot(ray.direction, normal);
  const t = dot(subtract(point, ray.origin), normal) / slope;
  return Math.abs(slope) > PARALLEL && t > (ray.near ?? 0) ? pointAlong(ray, t) : undefined;
}

/** How far along a line the ray passes nearest to it. Both directions have unit length. */
export function passLine(ray: Ray, point: Vector, direction: Vector): number | undefined {
  const offset = subtract(ray.origin, point);
  const cosine = dot(direction, ray.direction);
  const sineSquared = 1 - cosine * cosine;
  const along = (dot(offset, direction) - cosine * dot(offset, ray.direction)) / sineSquared;
  const t = along * cosine - dot(offset, ray.direction);
  return sineSquared > PARALLEL && t > (ray.near ?? 0) ? along : undefined;
}

/** The part of a span that lies in a box. */
export function spanWithin({ origin, direction }: Ray, box: Box, span: Span): Span | undefined {
  let [from, to] = span;
  for (let i = 0; i < 3; i++) {
    const [low, high] = [box.min[i] - origin[i], box.max[i] - origin[i]];
    if (direction[i] === 0) {
      if (low > 0 || high < 0) return undefined;
    } else {
      from = Math.max(from, Math.min(low / direction[i], high / direction[i]));
      to = Math.min(to, Math.max(low / direction[i], high / direction[i]));
    }
  }
  return from < to ? [from, to] : undefined;
}
