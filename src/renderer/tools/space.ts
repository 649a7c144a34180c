/** The geometry that tools share. */
import { directionWithin, neat } from '../../shared/document/frames';
import { type Affine, affineOf, IDENTITY } from '../../shared/geometry/affine';
import {
  add,
  along,
  cross,
  dot,
  magnitude,
  normalized,
  ORIGIN,
  perAxis,
  RADIANS,
  scaled,
  subtract,
  UP,
  type Vector,
} from '../../shared/geometry/vector';

export type Axes = readonly [Vector, Vector, Vector];

export const WORLD_AXES: Axes = [IDENTITY.x, IDENTITY.y, IDENTITY.z];

export function distance(a: Vector, b: Vector): number {
  return magnitude(subtract(a, b));
}

export function meanOf(points: readonly Vector[]): Vector {
  return scaled(points.reduce(add, ORIGIN), 1 / points.length);
}

export function columnsOf({ x, y, z }: Affine): Axes {
  return [x, y, z];
}

/** Unit and square, as near to a frame's own as they can be. They mirror if it does. */
export function axesWithin(frame: Affine): Axes {
  const x = normalized(frame.x);
  const y = normalized(along(frame.y, x, -dot(frame.y, x)));
  return [x, y, scaled(cross(x, y), Math.sign(dot(cross(x, y), frame.z)))];
}

/** The index of the axis that a direction runs most along. */
export function mainAxis(direction: Vector, axes: Axes = WORLD_AXES): number {
  const shares = axes.map((axis) => Math.abs(dot(axis, direction)));
  return shares.indexOf(Math.max(...shares));
}

/** That axis, pointing the same way. */
export function nearestAxis(direction: Vector, axes: Axes = WORLD_AXES): Vector {
  const axis = axes[mainAxis(direction, axes)];
  return scaled(axis, Math.sign(dot(axis, direction)));
}

export function pointWithin(frame: Affine, point: Vector): Vector {
  return directionWithin(frame, subtract(point, frame.origin));
}

export function normalWithin(frame: Affine, normal: Vector): Vector {
  return normalized(perAxis((i) => dot(columnsOf(frame)[i], normal)));
}

/** The side of a cube with the volume of the frame's unit cube. */
export function meanScale({ x, y, z }: Affine): number {
  return Math.cbrt(Math.abs(dot(x, cross(y, z))));
}

/** Counter-clockwise, seen from where the unit axis points. */
export function turnAbout(axis: Vector, degrees: number): Affine {
  const half = (degrees * RADIANS) / 2;
  return affineOf({ rotation: [...scaled(axis, Math.sin(half)), Math.cos(half)] });
}

/** A turn that takes +Y to a unit normal. On a wall or a slope, its X stays level. */
export function standingOn(normal: Vector): Affine {
  const level = cross(UP, normal);
  const isSteep = normal[1] < 0.7 && magnitude(level) > 1e-6;
  const x = normalized(isSteep ? level : along(IDENTITY.x, normal, -normal[0]));
  return { x, y: normal, z: cross(x, normal), origin: ORIGIN };
}

/** Closed, in the plane of two unit axes. */
export function circle(centre: Vector, u: Vector, v: Vector, radius: number, sides = 48): Vector[] {
  return Array.from({ length: sides + 1 }, (_, i) => {
    const angle = (2 * Math.PI * i) / sides;
    return along(along(centre, u, radius * Math.cos(angle)), v, radius * Math.sin(angle));
  });
}

/** For a transform's key, which is left out when it says nothing. */
export function unlessZero(vector: Vector): Vector | undefined {
  const tidy = perAxis((i) => neat(vector[i]));
  return tidy.some(Boolean) ? tidy : undefined;
}
