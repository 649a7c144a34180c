/** Bakes a solid with both samplers, on bake threads, and judges how well they agree. */
import { emptyRefusal } from '../../shared/document/compile';
import type { Creation } from '../../shared/document/schema';
import { LIMITS } from '../../shared/limits';
import { nextSide } from '../../shared/mesh/audit/edges';
import type { Chunk } from '../../shared/mesh/chunk';
import { join } from '../../shared/mesh/join';
import { ALL } from '../../shared/mesh/octree';
import { Refusal } from '../../shared/refusal';
import {
  type Gap,
  type MeshParity,
  NO_MESH,
  NO_SAMPLES,
  type SampleParity,
  together,
} from '../../shared/sampler/parity';
import { counted, rounded } from '../../shared/wording';
import { batchesOf } from '../bake/batches';
import { newCancelFlag } from '../bake/jobs';
import { Line } from '../bake/line';
import type { BakePool } from '../bake/pool';
import type { Sampler } from './sampler';

/** A last bit can tip the mesher's choice for a point, as between a crease and a smooth place. */
const MOST_STRAYS = 1 / 1000;

export interface Parity {
  readonly samples: SampleParity;
  readonly mesh: MeshParity & {
    /** In the GPU's mesh: edges with no twin that runs the other way. */
    readonly openEdges: number;
  };
  /** None if they agree. */
  readonly faults: readonly string[];
}

function openEdgesOf(chunks: readonly Chunk[]): number {
  const { indices, pointOf, points } = join(chunks);
  const [forth, back] = [0, 1].map((turned) =>
    Float64Array.from(indices, (_, corner) => {
      const [a, b] = [pointOf[indices[corner]], pointOf[indices[nextSide(corner)]]];
      return turned ? b * points.length + a : a * points.length + b;
    }).sort(),
  );
  let [at, twins] = [0, 0];
  for (const edge of forth) {
    while (back[at] < edge) at++;
    if (back[at] === edge) [at, twins] = [at + 1, twins + 1];
  }
  return forth.length - twins;
}

function describeGap({ cells, at }: Gap): string {
  return `${rounded(cells)} cells, at [${at!.map((value) => rounded(value, 5)).join(', ')}]`;
}

function faultsOf({ samples, mesh }: Omit<Parity, 'faults'>, tolerance: number): string[] {
  return [
    samples.worst.cells > tolerance && `a sample differs by ${describeGap(samples.worst)}`,
    mesh.strays > Math.ceil(MOST_STRAYS * mesh.points) &&
      `${mesh.strays} of ${counted(mesh.points, 'point')} have moved, or are in one mesh alone`,
    mesh.openEdges > 0 && `the GPU's mesh has ${counted(mesh.openEdges, 'open edge')}`,
  ].filter((fault) => fault !== false);
}

export interface ParityContext {
  readonly pool: BakePool;
  readonly sampler: Sampler;
  /** In cells. */
  readonly tolerance: number;
  /** More chunks were found, or done. */
  readonly onChunks?: (found: number, done: number) => void;
}

export async function parityOf(
  creation: Creation,
  { pool, sampler, tolerance, onChunks }: ParityContext,
): Promise<Parity> {
  const [subject, cancelled] = [{ line: new Line().id, creation, sampler }, newCancelFlag()];
  const task = { mostTriangles: LIMITS.triangles, share: ALL };
  const { survey } = await pool.run('survey', task, cancelled, subject);
  if (!survey.fits) throw new Refusal('it would make too many triangles. Raise "cell"');
  const chunks = survey.origins.map((origin) => ({ origin }));
  onChunks?.(chunks.length, 0);
  const jobs = batchesOf(chunks, creation.cell, undefined).map(async (batch) => {
    const origins = batch.map(({ origin }) => origin);
    const parities = await pool.run('parity', { origins, tolerance }, cancelled, subject);
    onChunks?.(0, origins.length);
    return parities;
  });
  const results = (await Promise.all(jobs).finally(() => Atomics.store(cancelled, 0, 1))).flat();
  const samples = results.map((each) => each.samples).reduce(together, NO_SAMPLES);
  const mesh = {
    ...results.map((each) => each.mesh).reduce(together, NO_MESH),
    openEdges: openEdgesOf(results.flatMap(({ chunk }) => chunk ?? [])),
  };
  if (mesh.points === 0) throw emptyRefusal();
  return { samples, mesh, faults: faultsOf({ samples, mesh }, tolerance) };
}
