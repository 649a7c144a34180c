/** How far the GPU's samples and meshes are from the CPU's. All lengths are in cells. */
import type { SimdEvaluator } from '../field/simd-evaluator';
import type { Vector } from '../geometry/vector';
import type { Chunk } from '../mesh/chunk';
import { BAND } from '../mesh/lattice';
import { BRICK_SAMPLES, SAMPLES_ALONG } from '../protocol/sampler';
import { type Brick, sampleAt } from './batch';
import { stepsOf } from './close-calls';

export interface Gap {
  readonly cells: number;
  /** In the creation's metres. Null while nothing differs. */
  readonly at: Vector | null;
}

export interface SampleParity {
  readonly count: number;
  /** Within the band that the mesher reads, on either sampler. The rest of the figures are of these. */
  readonly inBand: number;
  readonly identical: number;
  readonly otherSign: number;
  readonly worst: Gap;
}

export interface MeshParity {
  readonly cpuTriangles: number;
  readonly gpuTriangles: number;
  /** Of the surface, in either mesh. */
  readonly points: number;
  /** Those that one mesh lacks, or that are farther apart than the tolerance. */
  readonly strays: number;
  /** Among those in both. */
  readonly worst: Gap;
}

const NO_GAP: Gap = { cells: 0, at: null };
export const NO_SAMPLES: SampleParity = {
  count: 0,
  inBand: 0,
  identical: 0,
  otherSign: 0,
  worst: NO_GAP,
};
export const NO_MESH: MeshParity = {
  cpuTriangles: 0,
  gpuTriangles: 0,
  points: 0,
  strays: 0,
  worst: NO_GAP,
};

/** The counts added up, with the larger gap. */
export function together<Parity extends { worst: Gap }>(a: Parity, b: Parity): Parity {
  const sums = Object.entries(a).map(([key, value]) =>
    key === 'worst'
      ? [key, b.worst.cells > a.worst.cells ? b.worst : a.worst]
      : [key, (value as unknown as number) + (b[key as keyof Parity] as number)],
  );
  return Object.fromEntries(sums) as Parity;
}

/** Gives the evaluator a brick's tape and its points. */
export function loadBrick({ origin, tape }: Brick, cell: number, evaluator: SimdEvaluator): void {
  const along = Array.from({ length: SAMPLES_ALONG }, (_, i) => sampleAt(origin, [i, i, i], cell));
  for (let z = 0, i = 0; z < SAMPLES_ALONG; z++)
    for (let y = 0; y < SAMPLES_ALONG; y++)
      for (let x = 0; x < SAMPLES_ALONG; x++, i++) {
        evaluator.x[i] = along[x][0];
        evaluator.y[i] = along[y][1];
        evaluator.z[i] = along[z][2];
      }
  evaluator.load(tape);
}

export function compareSamples(
  brick: Brick,
  onGpu: Float32Array,
  cell: number,
  evaluator: SimdEvaluator,
): SampleParity {
  loadBrick(brick, cell, evaluator);
  evaluator.run('distance', BRICK_SAMPLES);
  const parity = { ...NO_SAMPLES, count: BRICK_SAMPLES };
  for (let i = 0; i < BRICK_SAMPLES; i++) {
    const [cpu, gpu] = [evaluator.distance[i] / cell, onGpu[i] / cell];
    if (Math.min(cpu, gpu) > BAND || Math.max(cpu, gpu) < -BAND) continue;
    parity.inBand++;
    if (cpu === gpu) parity.identical++;
    if (cpu < 0 !== gpu < 0) parity.otherSign++;
    // JSON has neither infinity nor NaN.
    const cells = Number.isFinite(gpu - cpu) ? Math.abs(gpu - cpu) : Number.MAX_VALUE;
    if (cells > parity.worst.cells)
      parity.worst = { cells, at: sampleAt(brick.origin, stepsOf(i), cell) };
  }
  return parity;
}

function pointsOf(chunk: Chunk | undefined): Map<number, Vector> {
  const points = new Map<number, Vector>();
  chunk?.keys.forEach((key, vertex) => {
    const [x, y, z] = chunk.positions.subarray(3 * vertex, 3 * vertex + 3);
    points.set(key, [x, y, z]);
  });
  return points;
}

/** Of two chunks at one place. A point of the surface has the same key in both. */
export function compareChunks(
  [cpu, gpu]: readonly (Chunk | undefined)[],
  cell: number,
  tolerance: number,
): MeshParity {
  const [own, others] = [pointsOf(cpu), pointsOf(gpu)];
  const points = new Set([...own.keys(), ...others.keys()]).size;
  let [near, worst] = [0, NO_GAP];
  for (const [key, at] of own) {
    const other = others.get(key);
    if (!other) continue;
    const cells = Math.hypot(at[0] - other[0], at[1] - other[1], at[2] - other[2]) / cell;
    if (cells <= tolerance) near++;
    if (cells > worst.cells) worst = { cells, at };
  }
  const [cpuTriangles, gpuTriangles] = [cpu, gpu].map((chunk) => (chunk?.indices.length ?? 0) / 3);
  return { cpuTriangles, gpuTriangles, points, strays: points - near, worst };
}
