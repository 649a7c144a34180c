/** Up is +Y. A heading is in degrees about it, and at 0 looks down -Z. */
import { type Affine, affineOf, mapDirection } from '../geometry/affine';
import { atan2, cos, sin } from '../geometry/portable';
import { along, dot, RADIANS, type Vector } from '../geometry/vector';

export function raised(point: Vector, height: number): Vector {
  return [point[0], point[1] + height, point[2]];
}

export function level(vector: Vector): Vector {
  return [vector[0], 0, vector[2]];
}

/** Seen from above. */
export function levelLength(vector: Vector): number {
  return Math.sqrt(vector[0] * vector[0] + vector[2] * vector[2]);
}

/** Without whatever part of it leads into a surface. */
export function clipped(way: Vector, normal: Vector): Vector {
  const inward = dot(way, normal);
  return inward < 0 ? along(way, normal, -inward) : way;
}

/** From -180 up to 180. */
export function wrapped(degrees: number): number {
  return degrees - 360 * Math.floor(degrees / 360 + 0.5);
}

export function aheadAt(heading: number): Vector {
  return [-sin(heading * RADIANS), 0, -cos(heading * RADIANS)];
}

export function headingOf(way: Vector): number {
  return atan2(0 - way[0], 0 - way[2]) / RADIANS;
}

/** Of its -Z. */
export function headingOfFrame(frame: Affine): number {
  return headingOf(mapDirection(frame, [0, 0, -1]));
}

export function uprightFrame(position: Vector, heading: number): Affine {
  return affineOf({ position, rotation: [0, heading, 0] });
}
