/** Times the two samplers on the same pruned bricks, with nothing else of a bake around them. */
import { readFileSync } from 'node:fs';

import { joined } from '../../src/main/sampler/joined';
import { BrickSampler } from '../../src/renderer/gpu/sampler/brick-sampler';
import { compile } from '../../src/shared/document/compile';
import { creationSchema } from '../../src/shared/document/schema';
import { SimdEvaluator } from '../../src/shared/field/simd-evaluator';
import { CHUNK } from '../../src/shared/mesh/lattice';
import { Mesher } from '../../src/shared/mesh/mesher';
import { BRICK_SAMPLES } from '../../src/shared/protocol/sampler';
import { BatchPacker, type Brick, type PackedBatch } from '../../src/shared/sampler/batch';
import { loadBrick } from '../../src/shared/sampler/parity';
import type { SampledWorld } from './worlds';

const FILES = ['generated/instructions', 'generated/kernels'].concat(
  ['words', 'registers', 'sample'].map((name) => `sampler/${name}`),
);

const NO_TABLES = { added: [] };

export interface KernelTimes {
  readonly bricks: number;
  /** In their tapes, together. Each runs once for each of a brick's samples. */
  readonly instructions: number;
  readonly cpuMs: number;
  /** By the GPU's own clock. */
  readonly kernelMs: number;
  /** Wall time for one batch after another, each uploaded, run and read back. */
  readonly roundTripsMs: number;
}

export function compileKernel(device: GPUDevice): Promise<BrickSampler> {
  const sources = FILES.map((file) => readFileSync(`shaders/${file}.wgsl`, 'utf8'));
  return BrickSampler.compile(device, joined(sources));
}

const evaluator = new SimdEvaluator();

function firstBricks({ cell, shapes }: SampledWorld, most: number): Brick[] {
  const { program, bounds } = compile(creationSchema.parse({ cell, shapes }));
  const mesher = new Mesher(program, bounds, cell, evaluator);
  const bricks: Brick[] = [];
  for (const origin of mesher.originsOf(CHUNK))
    if (bricks.push(...mesher.bricksOf(origin)) >= most) break;
  return bricks.slice(0, most);
}

/** Only the runs are timed, with each brick's points and tape in place. */
function cpuMsOf(bricks: readonly Brick[], cell: number): number {
  return bricks.reduce((sum, brick) => {
    loadBrick(brick, cell, evaluator);
    const start = performance.now();
    evaluator.run('distance', BRICK_SAMPLES);
    return sum + performance.now() - start;
  }, 0);
}

async function kernelMsOf(
  device: GPUDevice,
  sampler: BrickSampler,
  batches: readonly PackedBatch[],
): Promise<number> {
  const { QUERY_RESOLVE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  const count = 2 * batches.length;
  const querySet = device.createQuerySet({ type: 'timestamp', count });
  const [resolved, readback] = [QUERY_RESOLVE | COPY_SRC, COPY_DST | MAP_READ].map((usage) =>
    device.createBuffer({ size: 8 * count, usage }),
  );
  for (const [i, batch] of batches.entries()) {
    const writes = { querySet, beginningOfPassWriteIndex: 2 * i, endOfPassWriteIndex: 2 * i + 1 };
    await sampler.sample(batch, NO_TABLES, writes);
  }
  const encoder = device.createCommandEncoder();
  encoder.resolveQuerySet(querySet, 0, count, resolved, 0);
  encoder.copyBufferToBuffer(resolved, 0, readback, 0, 8 * count);
  device.queue.submit([encoder.finish()]);
  await readback.mapAsync(GPUMapMode.READ);
  const stamps = new BigInt64Array(readback.getMappedRange());
  return batches.reduce((sum, _, i) => sum + Number(stamps[2 * i + 1] - stamps[2 * i]) / 1e6, 0);
}

/** Gives a function that times one round. */
export function kernelRounds(
  world: SampledWorld,
  mostBricks: number,
  { device, sampler }: { device: GPUDevice; sampler: BrickSampler },
): () => Promise<KernelTimes> {
  const bricks = firstBricks(world, mostBricks);
  const batches: PackedBatch[] = [];
  const packer = new BatchPacker(world.cell, (batch) => batches.push(batch));
  for (const brick of bricks) packer.add(brick);
  packer.flush();
  const instructions = bricks.reduce((sum, { tape }) => sum + tape.length, 0);
  return async () => {
    const cpuMs = cpuMsOf(bricks, world.cell);
    const kernelMs = await kernelMsOf(device, sampler, batches);
    const start = performance.now();
    for (const batch of batches) await sampler.sample(batch, NO_TABLES);
    const roundTripsMs = performance.now() - start;
    return { bricks: bricks.length, instructions, cpuMs, kernelMs, roundTripsMs };
  };
}
