import { type Affine, affineOf, compose, determinant } from '../../shared/geometry/affine';
import { LIMITS } from '../../shared/limits';
import { trianglesByPoint } from '../../shared/mesh/join';
import { areaVector, FLOAT32_STEP, separate } from '../../shared/mesh/separate';
import { Refusal } from '../../shared/refusal';
import { counted } from '../../shared/wording';
import type { Encoded, Exported, Format } from './format';

const HEADER_BYTES = 84;
const TRIANGLE_BYTES = 50;

/** Points may be rounded to steps of this share of a typical edge. Beyond it, a surface is noise. */
const COARSEST_STEP = 1 / 8;

interface Soup {
  readonly points: Float32Array;
  readonly triangles: Uint32Array;
}

/** Of the right isosceles triangle with the mean area, which is about a cell. */
function typicalEdge({ points, triangles }: Soup): number {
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

/**
 * STL knows no instances, so every placement's triangles are written out. They are `resolved` if
 * float32 can hold the shape of each copy where it stands.
 */
function flattened({ world, meshes, toFile }: Exported): Soup & { resolved: boolean } {
  const own = new Map(
    [...meshes].map(([name, { solid }]) => {
      const soup = { points: solid.points, triangles: trianglesByPoint(solid) };
      return [name, { ...soup, edge: typicalEdge(soup) }];
    }),
  );
  const copies = world.placed.map(({ entry, toWorld }) => ({
    toWorld,
    ...own.get(entry.creation)!,
  }));
  const corners = copies.reduce((sum, copy) => sum + copy.triangles.length, 0);
  if (corners / 3 > LIMITS.triangles) {
    throw new Refusal(
      `${world.path}: with every copy written out, the STL would hold ${counted(corners / 3, 'triangle')} ` +
        `(the limit is ${LIMITS.triangles / 1e6} million). Export a .glb, which stores each creation once, ` +
        'or one creation with --creation.',
    );
  }
  const points = new Float32Array(copies.reduce((sum, copy) => sum + copy.points.length, 0));
  const triangles = new Uint32Array(corners);
  let [point, corner] = [0, 0];
  let resolved = true;
  for (const copy of copies) {
    const affine = compose(affineOf(toFile), copy.toWorld);
    const placed = points.subarray(3 * point, 3 * point + copy.points.length);
    transform(copy.points, affine, placed);
    const edge = copy.edge * Math.cbrt(Math.abs(determinant(affine)));
    resolved &&= roundingStep(placed) <= COARSEST_STEP * edge;
    const order = determinant(affine) < 0 ? [0, 2, 1] : [0, 1, 2];
    for (let i = 0; i < copy.triangles.length; i += 3) {
      for (const k of order) triangles[corner++] = point + copy.triangles[i + k];
    }
    point += copy.points.length / 3;
  }
  return { points, triangles, resolved };
}

function transform(from: Float32Array, { x, y, z, origin }: Affine, to: Float32Array): void {
  for (let i = 0; i < from.length; i += 3) {
    for (let axis = 0; axis < 3; axis++) {
      to[i + axis] =
        x[axis] * from[i] + y[axis] * from[i + 1] + z[axis] * from[i + 2] + origin[axis];
    }
  }
}

function encode(exported: Exported): Encoded {
  const { points, triangles, resolved } = flattened(exported);
  const distinct = separate(points, triangles) && resolved;
  const count = triangles.length / 3;
  const bytes = new Uint8Array(HEADER_BYTES + TRIANGLE_BYTES * count);
  const view = new DataView(bytes.buffer);
  new TextEncoder().encodeInto('Kiln binary STL', bytes);
  view.setUint32(HEADER_BYTES - 4, count, true);

  const area = new Float64Array(3);
  for (let i = 0, at = HEADER_BYTES; i < triangles.length; i += 3, at += TRIANGLE_BYTES) {
    areaVector(points, triangles[i], triangles[i + 1], triangles[i + 2], area);
    const size = Math.sqrt(area[0] ** 2 + area[1] ** 2 + area[2] ** 2) || 1;
    for (let axis = 0; axis < 3; axis++) {
      view.setFloat32(at + 4 * axis, area[axis] / size, true);
      for (let k = 0; k < 3; k++) {
        view.setFloat32(at + 12 * (k + 1) + 4 * axis, points[3 * triangles[i + k] + axis], true);
      }
    }
  }
  return { bytes, triangles: count, distinct };
}

/** Millimetres and Z up, as slicers expect. */
export const stl: Format = { extension: '.stl', defaults: { units: 'mm', up: 'z' }, encode };
