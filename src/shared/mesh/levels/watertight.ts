/**
 * Simplifies a whole solid for export. The simplifier may pinch a thin part or flatten a triangle, so each
 * step is checked, and taken again with the neighbourhood of every fault held still.
 */
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';

import { type Solid, withPoints } from '../join';
import { areaVector } from '../separate';
import { collapse } from './coarsen';

/** Each attempt holds one more ring of vertices around the faults. */
const MOST_ATTEMPTS = 8;

/** The points around which the triangles are not one closed fan of three or more. */
export function faultyPoints(triangles: Uint32Array, pointCount: number): number[] {
  const starts = new Uint32Array(pointCount + 1);
  for (const point of triangles) starts[point + 1]++;
  for (let point = 0; point < pointCount; point++) starts[point + 1] += starts[point];
  const filled = starts.slice();
  const [from, to] = [new Uint32Array(triangles.length), new Uint32Array(triangles.length)];
  for (let i = 0; i < triangles.length; i++) {
    const first = i - (i % 3);
    const at = filled[triangles[i]]++;
    from[at] = triangles[first + ((i + 1) % 3)];
    to[at] = triangles[first + ((i + 2) % 3)];
  }

  const next = new Int32Array(pointCount).fill(-1);
  const faulty: number[] = [];
  for (let point = 0; point < pointCount; point++) {
    const [start, end] = [starts[point], starts[point + 1]];
    if (start === end) continue;
    for (let i = start; i < end; i++) next[from[i]] = to[i];
    let steps = 1;
    let at = next[from[start]];
    for (; at >= 0 && at !== from[start] && steps <= end - start; steps++) at = next[at];
    if (at !== from[start] || steps !== end - start || steps < 3) faulty.push(point);
    for (let i = start; i < end; i++) next[from[i]] = -1;
  }
  return faulty;
}

/** The corners of the triangles that lie along a line. */
function flatCorners(triangles: Uint32Array, points: Float32Array): number[] {
  const area = new Float64Array(3);
  const corners: number[] = [];
  for (let i = 0; i < triangles.length; i += 3) {
    areaVector(points, triangles[i], triangles[i + 1], triangles[i + 2], area);
    if (area[0] === 0 && area[1] === 0 && area[2] === 0)
      corners.push(...triangles.subarray(i, i + 3));
  }
  return corners;
}

function widen(held: Uint8Array, triangles: Uint32Array): void {
  const before = held.slice();
  for (let i = 0; i < triangles.length; i += 3) {
    if (before[triangles[i]] || before[triangles[i + 1]] || before[triangles[i + 2]])
      held[triangles[i]] = held[triangles[i + 1]] = held[triangles[i + 2]] = 1;
  }
}

/** Gives the solid's own triangles back if no attempt is sound. */
function step(solid: Solid, target: number): Uint32Array<ArrayBuffer> {
  const { pointOf } = solid;
  const byPoint = (indices: Uint32Array): Uint32Array => indices.map((vertex) => pointOf[vertex]);
  const pointCount = solid.points.length / 3;
  const locks = new Uint8Array(pointOf.length);
  const wasFlat = new Set(flatCorners(byPoint(solid.indices), solid.points));
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    const [indices] = collapse(solid, target, locks);
    const triangles = byPoint(indices);
    const flat = flatCorners(triangles, solid.points).filter((point) => !wasFlat.has(point));
    const faulty = faultyPoints(triangles, pointCount).concat(flat);
    if (faulty.length === 0 && indices.length > 0) return indices as Uint32Array<ArrayBuffer>;
    const held = new Uint8Array(pointCount);
    for (const point of faulty) held[point] = 1;
    for (let ring = 0; ring <= attempt / 2; ring++) widen(held, byPoint(solid.indices));
    pointOf.forEach((point, vertex) => (locks[vertex] |= held[point]));
  }
  return solid.indices;
}

function withOnlyUsed(solid: Solid, triangles: Uint32Array): Solid {
  const numbered = (items: Uint32Array): [Uint32Array<ArrayBuffer>, number[]] => {
    const numbers = new Map<number, number>();
    const renumbered = items.map(
      (item) => numbers.get(item) ?? numbers.set(item, numbers.size).size - 1,
    );
    return [renumbered, [...numbers.keys()]];
  };
  const triples = (values: Float32Array, picks: number[]): Float32Array<ArrayBuffer> =>
    new Float32Array(3 * picks.length).map(
      (_, i) => values[3 * picks[Math.floor(i / 3)] + (i % 3)],
    );
  const [indices, vertices] = numbered(triangles);
  const [pointOf, points] = numbered(Uint32Array.from(vertices, (vertex) => solid.pointOf[vertex]));
  const materials = Uint16Array.from(vertices, (vertex) => solid.materials[vertex]);
  const normals = triples(solid.normals, vertices);
  return withPoints({ indices, pointOf, materials, normals }, triples(solid.points, points));
}

/** What a step keeps of the triangles. When one gets nowhere, a gentler one is tried. */
const SHARES = [0.5, 0.75, 0.9];

/**
 * Closed and manifold, with as near to the last number of triangles as that and its materials allow.
 * @param counts It passes through each, so that no level has more than the one before it.
 */
export async function simplified(solid: Solid, counts: readonly number[]): Promise<Solid> {
  await MeshoptSimplifier.ready;
  for (const triangles of counts) {
    for (let gentleness = 0; gentleness < SHARES.length;) {
      const count = solid.indices.length / 3;
      if (count <= triangles) break;
      solid = withOnlyUsed(solid, step(solid, Math.max(SHARES[gentleness] * count, triangles)));
      if (solid.indices.length / 3 > 0.95 * count) gentleness++;
    }
  }
  return solid;
}
