import { cos, sin } from './portable';
import {
  add,
  cross,
  dot,
  normalized,
  ORIGIN,
  perAxis,
  scaled,
  subtract,
  type Vector,
} from './vector';

/** A point p maps to `x·p[0] + y·p[1] + z·p[2] + origin`. Doubles throughout. */
export interface Affine {
  readonly x: Vector;
  readonly y: Vector;
  readonly z: Vector;
  readonly origin: Vector;
}

export type Quaternion = readonly [x: number, y: number, z: number, w: number];

/** A transform as a world file gives it: scale, then rotation, then position. */
export interface Transform {
  readonly scale?: number | Vector;
  /** Degrees about the fixed X, then Y, then Z axes; or a quaternion of any length. */
  readonly rotation?: Vector | Quaternion;
  readonly position?: Vector;
}

export const IDENTITY: Affine = { x: [1, 0, 0], y: [0, 1, 0], z: [0, 0, 1], origin: ORIGIN };

export function mapDirection({ x, y, z }: Affine, [a, b, c]: Vector): Vector {
  return [
    x[0] * a + y[0] * b + z[0] * c,
    x[1] * a + y[1] * b + z[1] * c,
    x[2] * a + y[2] * b + z[2] * c,
  ];
}

export function mapPoint(affine: Affine, point: Vector): Vector {
  return add(mapDirection(affine, point), affine.origin);
}

/** First `inner`, then `outer`. */
export function compose(outer: Affine, inner: Affine): Affine {
  return {
    x: mapDirection(outer, inner.x),
    y: mapDirection(outer, inner.y),
    z: mapDirection(outer, inner.z),
    origin: mapPoint(outer, inner.origin),
  };
}

/** Negative for a mirroring transform. */
export function determinant({ x, y, z }: Affine): number {
  return dot(x, cross(y, z));
}

/** The rows of the inverse of the linear part. */
export function inverseRows(affine: Affine): [Vector, Vector, Vector] {
  const { x, y, z } = affine;
  const factor = 1 / determinant(affine);
  return [scaled(cross(y, z), factor), scaled(cross(z, x), factor), scaled(cross(x, y), factor)];
}

export function inverse(affine: Affine): Affine {
  const linear = inverseTurn(normalTransform(affine));
  return { ...linear, origin: scaled(mapDirection(linear, affine.origin), -1) };
}

/** Of a turn or a reflection about the origin. */
export function inverseTurn({ x, y, z }: Affine): Affine {
  return { x: [x[0], y[0], z[0]], y: [x[1], y[1], z[1]], z: [x[2], y[2], z[2]], origin: ORIGIN };
}

/** The transform that carries normals, which keep pointing out of the solid. Not normalizing. */
export function normalTransform(affine: Affine): Affine {
  const [x, y, z] = inverseRows(affine);
  return { x, y, z, origin: ORIGIN };
}

/** Exact at right angles, so that a face turned by 90° stays on its plane. */
function sineAndCosine(degrees: number): [number, number] {
  if (degrees === 0) return [degrees, 1];
  const radians = ((degrees % 360) * Math.PI) / 180;
  const [sine, cosine] = [sin(radians), cos(radians)];
  return degrees % 90 === 0 ? [Math.round(sine), Math.round(cosine)] : [sine, cosine];
}

function rotationOf(rotation: Vector | Quaternion): Affine {
  if (rotation.length === 4) {
    const [x, y, z, w] = rotation;
    const k = 2 / (x * x + y * y + z * z + w * w);
    return {
      x: [1 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)],
      y: [k * (x * y - z * w), 1 - k * (x * x + z * z), k * (y * z + x * w)],
      z: [k * (x * z + y * w), k * (y * z - x * w), 1 - k * (x * x + y * y)],
      origin: ORIGIN,
    };
  }
  const [[sx, cx], [sy, cy], [sz, cz]] = rotation.map(sineAndCosine);
  return {
    x: [cy * cz, cy * sz, -sy],
    y: [sx * sy * cz - cx * sz, sx * sy * sz + cx * cz, sx * cy],
    z: [cx * sy * cz + sx * sz, cx * sy * sz - sx * cz, cx * cy],
    origin: ORIGIN,
  };
}

export function scaleOf({ scale = 1 }: Transform): Vector {
  return typeof scale === 'number' ? perAxis(() => scale) : scale;
}

export function affineOf(transform: Transform): Affine {
  const { x, y, z } = transform.rotation ? rotationOf(transform.rotation) : IDENTITY;
  const [sx, sy, sz] = scaleOf(transform);
  const origin = transform.position ?? ORIGIN;
  return { x: scaled(x, sx), y: scaled(y, sy), z: scaled(z, sz), origin };
}

/** Sixteen numbers, column by column, as WGSL and glTF take them. */
export function toMatrix({ x, y, z, origin }: Affine): number[] {
  return [...x, 0, ...y, 0, ...z, 0, ...origin, 1];
}

/** The reverse of `toMatrix`. The bottom row is not read. */
export function fromMatrix(matrix: ArrayLike<number>): Affine {
  const [x, y, z, origin] = [0, 4, 8, 12].map((column) => perAxis((i) => matrix[column + i]));
  return { x, y, z, origin };
}

/** The nearest frame that only turns. It keeps the direction of Y, along which capsules lie. */
export function rigidPartOf({ x, y, origin }: Affine): Affine {
  const up = normalized(y);
  const right = normalized(subtract(x, scaled(up, dot(x, up))));
  return { x: right, y: up, z: cross(right, up), origin };
}
