/** A bake thread's side of the GPU sampler. A thread loads it only for a job that needs it. */
import type { MessagePort } from 'node:worker_threads';

import type { SimdEvaluator } from '../../shared/field/simd-evaluator';
import type { Sampled } from '../../shared/mesh/mesher';
import { connect } from '../../shared/protocol/port';
import { BRICK_SAMPLES } from '../../shared/protocol/sampler';
import { messageOf, Refusal } from '../../shared/refusal';
import type { Brick } from '../../shared/sampler/batch';
import { settleCloseCalls } from '../../shared/sampler/close-calls';
import { SampleStream } from '../../shared/sampler/sample-stream';
import { keyed } from './keyed-tables';
import { portOf, type ThreadApi } from './thread-channel';

/** The work on one chunk, before its bricks are sampled and after. */
export interface ChunkSteps<Result> {
  prune(): Sampled['bricks'];
  /** Sees a brick's samples as the GPU gave them. */
  inspect?(brick: Brick, distances: Float32Array): void;
  contour(sampled: Sampled): Result;
}

export interface SampledJob {
  readonly channel: MessagePort;
  readonly cell: number;
  readonly evaluator: SimdEvaluator;
}

export async function withGpuSamples<Result>(
  chunks: readonly ChunkSteps<Result>[],
  { channel, cell, evaluator }: SampledJob,
): Promise<Result[]> {
  const host = connect<ThreadApi>(portOf(channel), {});
  const stream = new SampleStream(cell, (batch) =>
    host.sample(keyed(batch)).catch((error: unknown) => {
      throw new Refusal(messageOf(error));
    }),
  );
  const lists = chunks.map((chunk) => {
    const bricks = chunk.prune();
    stream.add(bricks);
    return bricks;
  });
  const results: Result[] = [];
  for (const [chunk, bricks] of lists.entries()) {
    const distances = await stream.take(bricks.length);
    bricks.forEach((brick, i) => {
      const own = distances.subarray(i * BRICK_SAMPLES);
      chunks[chunk].inspect?.(brick, own);
      settleCloseCalls(brick, own, cell, evaluator);
    });
    results.push(chunks[chunk].contour({ bricks, distances }));
  }
  return results;
}
