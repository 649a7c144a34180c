/**
 * Other tools weld a mesh by comparing float32 positions. Two points that round to one position,
 * or three that round onto a line, would make a manifold mesh faulty for them.
 */
import { scramble } from '../geometry/scramble';

const MOST_ROUNDS = 12;

/** The spacing of float32 near 1. */
export const FLOAT32_STEP = 2 ** -23;

/** Twice the triangle's area, along its normal. */
export function areaVector(
  points: Float32Array,
  a: number,
  b: number,
  c: number,
  out: Float64Array,
): void {
  const ux = points[3 * b] - points[3 * a],
    vx = points[3 * c] - points[3 * a];
  const uy = points[3 * b + 1] - points[3 * a + 1],
    vy = points[3 * c + 1] - points[3 * a + 1];
  const uz = points[3 * b + 2] - points[3 * a + 2],
    vz = points[3 * c + 2] - points[3 * a + 2];
  out[0] = uy * vz - uz * vy;
  out[1] = uz * vx - ux * vz;
  out[2] = ux * vy - uy * vx;
}

/** Adds each point that stands where an earlier one does. */
function findCoincident(points: Float32Array, faulty: Set<number>): void {
  const count = points.length / 3;
  const bits = new Uint32Array(points.buffer, points.byteOffset, points.length);
  const shift = Math.clz32(2 * count);
  const table = new Int32Array(2 ** (32 - shift)).fill(-1);
  // Doubling drops the sign bit, so that 0 and -0 meet.
  const hash = (at: number): number =>
    scramble((bits[at] << 1) + scramble((bits[at + 1] << 1) + scramble(bits[at + 2] << 1))) >>>
    shift;
  const same = (a: number, b: number): boolean =>
    points[a] === points[b] && points[a + 1] === points[b + 1] && points[a + 2] === points[b + 2];
  for (let point = 0; point < count; point++) {
    let slot = hash(3 * point);
    while (table[slot] >= 0 && !same(3 * table[slot], 3 * point)) slot = (slot + 1) % table.length;
    if (table[slot] < 0) table[slot] = point;
    else faulty.add(point);
  }
}

/** Adds a corner of each triangle that has no area. */
function findFlat(
  points: Float32Array,
  triangles: Uint32Array,
  round: number,
  faulty: Set<number>,
): void {
  const area = new Float64Array(3);
  for (let i = 0; i < triangles.length; i += 3) {
    areaVector(points, triangles[i], triangles[i + 1], triangles[i + 2], area);
    if (area[0] === 0 && area[1] === 0 && area[2] === 0) faulty.add(triangles[i + (round % 3)]);
  }
}

/**
 * Moves such points, in place, by a few steps of float32.
 * @returns False if some remain, as they do when the triangles are hardly larger than a step.
 */
export function separate(points: Float32Array, triangles: Uint32Array): boolean {
  for (let round = 0; round <= MOST_ROUNDS; round++) {
    const faulty = new Set<number>();
    findCoincident(points, faulty);
    findFlat(points, triangles, round, faulty);
    if (faulty.size === 0) return true;
    if (faulty.size > 1e6) break;
    for (const point of faulty) {
      const place = points.subarray(3 * point, 3 * point + 3);
      const step = FLOAT32_STEP * Math.max(1e-9, ...place.map(Math.abs)) * (2 + round);
      for (let axis = 0; axis < 3; axis++) {
        place[axis] += step * (scramble(3 * point + axis + scramble(round + 1)) / 2 ** 31 - 1);
      }
    }
  }
  return false;
}
