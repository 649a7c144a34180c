/** A bake thread's part of `kiln parity`: it contours chunks from both samplers' samples. */
import type { Vector } from '../../shared/geometry/vector';
import type { Chunk } from '../../shared/mesh/chunk';
import type { Mesher } from '../../shared/mesh/mesher';
import {
  compareChunks,
  compareSamples,
  type MeshParity,
  NO_SAMPLES,
  type SampleParity,
  together,
} from '../../shared/sampler/parity';
import { type SampledJob, withGpuSamples } from './sampled-work';

export interface ParityRequest {
  readonly origins: readonly Vector[];
  /** In cells. */
  readonly tolerance: number;
}

export interface ChunkParity {
  readonly samples: SampleParity;
  readonly mesh: MeshParity;
  /** The GPU's. */
  readonly chunk: Chunk | undefined;
}

export function chunkParities(
  mesher: Mesher,
  { origins, tolerance }: ParityRequest,
  job: SampledJob,
): Promise<ChunkParity[]> {
  const { cell, evaluator } = job;
  return withGpuSamples<ChunkParity>(
    origins.map((origin) => {
      let samples = NO_SAMPLES;
      return {
        prune: () => mesher.bricksOf(origin),
        inspect(brick, distances) {
          samples = together(samples, compareSamples(brick, distances, cell, evaluator));
        },
        contour(sampled) {
          const both = [undefined, sampled].map(
            (from) => mesher.contour(origin, undefined, from).chunk,
          );
          return { samples, mesh: compareChunks(both, cell, tolerance), chunk: both[1] };
        },
      };
    }),
    job,
  );
}
