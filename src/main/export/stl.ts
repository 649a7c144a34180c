import { type Affine, affineOf, compose, determinant } from '../../shared/geometry/affine';
import { LIMITS } from '../../shared/limits';
import { trianglesByPoint } from '../../shared/mesh/join';
import { areaVector, separate } from '../../shared/mesh/separate';
import { Refusal } from '../../shared/refusal';
import { counted } from '../../shared/wording';
import type { Encoded, Exported, Format } from './format';

const HEADER_BYTES = 84;
const TRIANGLE_BYTES = 50;

interface Soup {
  readonly points: Float32Array;
  readonly triangles: Uint32Array;
}

/** STL knows no instances, so every placement's triangles are written out. */
function flattened({ world, meshes, toFile }: Exported): Soup {
  const own = new Map(
    [...meshes].map(([name, { solid }]) => [
      name,
      { points: solid.points, triangles: trianglesByPoint(solid) },
    ]),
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
  for (const copy of copies) {
    const affine = compose(affineOf(toFile), copy.toWorld);
    transform(copy.points, affine, points.subarray(3 * point));
    const order = determinant(affine) < 0 ? [0, 2, 1] : [0, 1, 2];
    for (let i = 0; i < copy.triangles.length; i += 3) {
      for (const k of order) triangles[corner++] = point + copy.triangles[i + k];
    }
    point += copy.points.length / 3;
  }
  return { points, triangles };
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
  const { points, triangles } = flattened(exported);
  const distinct = separate(points, triangles);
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
