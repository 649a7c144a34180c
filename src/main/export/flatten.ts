/** For the formats that know no instances: every placement's triangles, where they stand in the file. */
import type { Placement } from '../../shared/document/schema';
import {
  type Affine,
  affineOf,
  compose,
  determinant,
  normalTransform,
} from '../../shared/geometry/affine';
import { LIMITS } from '../../shared/limits';
import { type Solid, trianglesByPoint } from '../../shared/mesh/join';
import { areaVector, FLOAT32_STEP, separate } from '../../shared/mesh/separate';
import { Refusal } from '../../shared/refusal';
import { counted } from '../../shared/wording';
import type { Body, Exported } from './format';

/** Points may be rounded to steps of this share of a typical edge. Beyond it, a surface is noise. */
const COARSEST_STEP = 1 / 8;

/** One body of one placement. */
export interface Copy {
  readonly entry: Placement;
  readonly body: Body;
  readonly solid: Solid;
  readonly toFile: Affine;
  /** In the file's frame, by the solid's numbers. */
  readonly points: Float32Array;
  /** In which to take a triangle's corners, so that a mirrored copy faces outward. */
  readonly order: readonly number[];
}

export interface Flattened {
  readonly copies: readonly Copy[];
  readonly triangles: number;
  /** Whether float32 holds the shape of each copy where it stands, and keeps those that touch apart. */
  readonly distinct: boolean;
}

/** Of the right isosceles triangle with the mean area. */
function typicalEdge(points: Float32Array, triangles: Uint32Array): number {
  const area = new Float64Array(3);
  let total = 0;
  for (let i = 0; i < triangles.length; i += 3) {
    areaVector(points, triangles[i], triangles[i + 1], triangles[i + 2], area);
    total += Math.sqrt(area[0] ** 2 + area[1] ** 2 + area[2] ** 2);
  }
  return Math.sqrt(total / (triangles.length / 3));
}

/** The widest spacing of float32 among these coordinates. */
function roundingStep(points: Float32Array): number {
  let reach = 0;
  for (let i = 0; i < points.length; i++) reach = Math.max(reach, Math.abs(points[i]));
  return FLOAT32_STEP * 2 ** Math.floor(Math.log2(reach));
}

export function mapPoints(
  { x, y, z, origin }: Affine,
  from: Float32Array,
  to: Float32Array = new Float32Array(from.length),
): Float32Array {
  for (let i = 0; i < from.length; i += 3) {
    for (let axis = 0; axis < 3; axis++) {
      to[i + axis] =
        x[axis] * from[i] + y[axis] * from[i + 1] + z[axis] * from[i + 2] + origin[axis];
    }
  }
  return to;
}

export function orderFor(affine: Affine): readonly number[] {
  return determinant(affine) < 0 ? [0, 2, 1] : [0, 1, 2];
}

/** For each vertex, in the file's frame. */
export function normalsOf({ solid, toFile }: Copy): Float32Array {
  const normals = mapPoints(normalTransform(toFile), solid.normals);
  for (let i = 0; i < normals.length; i += 3) {
    const size = Math.sqrt(normals[i] ** 2 + normals[i + 1] ** 2 + normals[i + 2] ** 2);
    for (let axis = 0; axis < 3; axis++) normals[i + axis] /= size;
  }
  return normals;
}

export function flattened({ stage: { world }, bodies, toFile }: Exported): Flattened {
  const own = new Map(
    [...bodies].map(([name, list]) => [
      name,
      list.map((body) => {
        const [{ solid }] = body.levels;
        const triangles = trianglesByPoint(solid);
        return { body, solid, triangles, edge: typicalEdge(solid.points, triangles) };
      }),
    ]),
  );
  let [corners, coordinates] = [0, 0];
  for (const { entry } of world.placed) {
    for (const { solid } of own.get(entry.creation)!) {
      corners += solid.indices.length;
      coordinates += solid.points.length;
    }
  }
  if (corners / 3 > LIMITS.triangles) {
    throw new Refusal(
      `${world.path}: with every copy written out, the file would hold ${counted(corners / 3, 'triangle')} ` +
        `(the limit is ${LIMITS.triangles / 1e6} million). Export a .glb, which stores each creation once, ` +
        'or one creation with --creation, or simplify with --triangles.',
    );
  }
  const [all, joined] = [new Float32Array(coordinates), new Uint32Array(corners)];
  const outer = affineOf(toFile);
  let [point, corner, resolved] = [0, 0, true];
  const copies = world.placed.flatMap(({ entry, toWorld }) => {
    const affine = compose(outer, toWorld);
    const [order, size] = [orderFor(affine), Math.cbrt(Math.abs(determinant(affine)))];
    return own.get(entry.creation)!.map(({ body, solid, triangles, edge }): Copy => {
      const points = all.subarray(3 * point, 3 * point + solid.points.length);
      mapPoints(affine, solid.points, points);
      resolved &&= roundingStep(points) <= COARSEST_STEP * edge * size;
      for (let i = 0; i < triangles.length; i++) joined[corner++] = point + triangles[i];
      point += points.length / 3;
      return { entry, body, solid, toFile: affine, points, order };
    });
  });
  return { copies, triangles: corners / 3, distinct: separate(all, joined) && resolved };
}
