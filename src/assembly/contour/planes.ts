/** The surface's tangent planes at the crossings of one sheet, in cells from the cell's corner. */
import { EDGE_START } from '../generated/layout';
import * as cells from './cells';
import * as crossings from './crossings';
import { crossedEdge, sheetStart } from './topology';

/** The damping of each pass. Directions that the planes fix much more weakly than this stay put. */
const DAMPING = 0.01;
const PASSES = 5;

export let count = 0;
/** Which of the cell's edges each plane is from. */
export const edges = changetype<StaticArray<i32>>(memory.data(4 * 12));
export const points = changetype<StaticArray<f64>>(memory.data(8 * 36));
export const normals = changetype<StaticArray<f64>>(memory.data(8 * 36));
/** The mean point, and the mean normal at unit length. */
export const centre = changetype<StaticArray<f64>>(memory.data(8 * 3));
export const normal = changetype<StaticArray<f64>>(memory.data(8 * 3));
/** The cosine of the widest angle between two normals. */
export let agreement: f64 = 1;

/** Six for each edge: its first corner, and its direction. */
const EDGE_LINES = changetype<StaticArray<f64>>(memory.data(8 * 6 * 12));
for (let edge = 0; edge < 12; edge++) {
  for (let axis = 0; axis < 3; axis++)
    EDGE_LINES[6 * edge + axis] = (i32(EDGE_START[edge]) >> axis) & 1;
  EDGE_LINES[6 * edge + 3 + (edge >> 2)] = 1;
}

export function cosineOf(degrees: f64): f64 {
  return Math.cos((degrees * Math.PI) / 180);
}

export function read(cell: i32, sheet: i32): void {
  const topology = cells.topology[cell];
  const first = sheetStart(topology, sheet);
  const planes = sheetStart(topology, sheet + 1) - first;
  let sumX: f64 = 0;
  let sumY: f64 = 0;
  let sumZ: f64 = 0;
  let outX: f64 = 0;
  let outY: f64 = 0;
  let outZ: f64 = 0;
  let least: f64 = 1;
  for (let i = 0; i < planes; i++) {
    const edge = crossedEdge(topology, first + i);
    const crossing = i32(cells.crossing[12 * cell + edge]);
    const along = crossings.along[crossing];
    const pointX = EDGE_LINES[6 * edge] + along * EDGE_LINES[6 * edge + 3];
    const pointY = EDGE_LINES[6 * edge + 1] + along * EDGE_LINES[6 * edge + 4];
    const pointZ = EDGE_LINES[6 * edge + 2] + along * EDGE_LINES[6 * edge + 5];
    const x = crossings.normals[3 * crossing];
    const y = crossings.normals[3 * crossing + 1];
    const z = crossings.normals[3 * crossing + 2];
    edges[i] = edge;
    points[3 * i] = pointX;
    points[3 * i + 1] = pointY;
    points[3 * i + 2] = pointZ;
    normals[3 * i] = x;
    normals[3 * i + 1] = y;
    normals[3 * i + 2] = z;
    sumX += pointX;
    sumY += pointY;
    sumZ += pointZ;
    outX += x;
    outY += y;
    outZ += z;
    for (let j = 0; j < 3 * i; j += 3)
      least = lesser(least, x * normals[j] + y * normals[j + 1] + z * normals[j + 2]);
  }
  count = planes;
  agreement = least;
  centre[0] = sumX / planes;
  centre[1] = sumY / planes;
  centre[2] = sumZ / planes;
  const inverse = 1 / sqrt(outX * outX + outY * outY + outZ * outZ);
  normal[0] = outX * inverse;
  normal[1] = outY * inverse;
  normal[2] = outZ * inverse;
  // Normals that cancel have no mean.
  if (!(inverse < 1e6)) for (let axis = 0; axis < 3; axis++) normal[axis] = normals[axis];
}

/** With no branch, which the processor would mispredict half of the time. */
export function lesser(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
}

/** Between one plane's normal and the unit vector with this number. */
export function cosine(plane: i32, vectors: StaticArray<f64>, vector: i32): f64 {
  const a = 3 * plane;
  const b = 3 * vector;
  return (
    normals[a] * vectors[b] + normals[a + 1] * vectors[b + 1] + normals[a + 2] * vectors[b + 2]
  );
}

/**
 * Writes the point nearest to all the planes, and of those the nearest to `centre`. A few damped
 * least-squares passes do what truncating small singular values does, without a decomposition.
 */
export function meet(out: StaticArray<f64>, at: i32): void {
  let xx = DAMPING;
  let yy = DAMPING;
  let zz = DAMPING;
  let xy: f64 = 0;
  let xz: f64 = 0;
  let yz: f64 = 0;
  let pullX: f64 = 0;
  let pullY: f64 = 0;
  let pullZ: f64 = 0;
  for (let i = 0; i < 3 * count; i += 3) {
    const x = normals[i];
    const y = normals[i + 1];
    const z = normals[i + 2];
    const offset =
      x * (points[i] - centre[0]) +
      y * (points[i + 1] - centre[1]) +
      z * (points[i + 2] - centre[2]);
    xx += x * x;
    yy += y * y;
    zz += z * z;
    xy += x * y;
    xz += x * z;
    yz += y * z;
    pullX += x * offset;
    pullY += y * offset;
    pullZ += z * offset;
  }
  // The inverse of the symmetric matrix, by cofactors.
  const cxx = yy * zz - yz * yz;
  const cyy = xx * zz - xz * xz;
  const czz = xx * yy - xy * xy;
  const cxy = xz * yz - xy * zz;
  const cxz = xy * yz - xz * yy;
  const cyz = xy * xz - xx * yz;
  const inverse = 1 / (xx * cxx + xy * cxy + xz * cxz);
  let moveX: f64 = 0;
  let moveY: f64 = 0;
  let moveZ: f64 = 0;
  for (let pass = 0; pass < PASSES; pass++) {
    const x = pullX + DAMPING * moveX;
    const y = pullY + DAMPING * moveY;
    const z = pullZ + DAMPING * moveZ;
    moveX = inverse * (cxx * x + cxy * y + cxz * z);
    moveY = inverse * (cxy * x + cyy * y + cyz * z);
    moveZ = inverse * (cxz * x + cyz * y + czz * z);
  }
  out[at] = centre[0] + moveX;
  out[at + 1] = centre[1] + moveY;
  out[at + 2] = centre[2] + moveZ;
}
