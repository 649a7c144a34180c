/**
 * `npm run bench:sampler [kernel|bakes] [WORLD…]`: the GPU sampler beside the CPU's. `kernel` times the
 * sampling alone. `bakes` times a fresh process from its start to its end, with no store and no levels,
 * so the GPU's times include getting a device and compiling.
 */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';

import { dawnDevice } from '../src/cli/dawn';
import { BRICK_SAMPLES, SAMPLERS } from '../src/shared/protocol/sampler';
import { rounded, table } from '../src/shared/wording';
import { KILN, medianOf } from './fresh-process';
import { compileKernel, kernelRounds, type KernelTimes } from './sampler/kernel';
import { SAMPLED_WORLDS } from './sampler/worlds';

const ROUNDS = 3;
const THREADS = [...new Set([1, Math.min(availableParallelism(), 16)])];

/** Of each world, in the octree's order. SwiftShader would take minutes over more. */
const BRICKS = { hardware: 2048, software: 128 };

async function timeKernels(names: readonly string[]): Promise<void> {
  const device = await dawnDevice();
  const start = performance.now();
  const sampler = await compileKernel(device);
  const { description, device: model, isFallbackAdapter } = device.adapterInfo;
  console.log(`${model} (${description}), compiled in ${rounded(performance.now() - start)} ms`);
  const rows = [];
  for (const name of names) {
    const most = isFallbackAdapter ? BRICKS.software : BRICKS.hardware;
    const round = kernelRounds(SAMPLED_WORLDS[name], most, { device, sampler });
    const { bricks, instructions } = await round();
    const rounds: KernelTimes[] = [];
    while (rounds.length < ROUNDS) rounds.push(await round());
    const times = (['cpuMs', 'kernelMs', 'roundTripsMs'] as const).map((key) =>
      medianOf(rounds.map((each) => each[key])),
    );
    const rates = times.map((ms) => (BRICK_SAMPLES * bricks) / ms / 1000);
    rows.push([
      name,
      bricks,
      ...[instructions / bricks, ...times, ...rates].map((n) => rounded(n)),
    ]);
  }
  device.destroy();
  const parts = ['CPU', 'kernel', 'round trips'];
  const headings = ['ms', 'M/s'].flatMap((unit) => parts.map((part) => `${part} ${unit}`));
  console.log(table(['world', 'bricks', 'instructions each', ...headings], rows));
}

function bakeMs(world: string, sampler: string, threads: number): number {
  const flags = ['--sampler', sampler, '--threads', String(threads), '--no-cache', '--json'];
  const args = [KILN, 'run', world, '-c', 'world.wait bakes; world.sampler', ...flags];
  const start = performance.now();
  const output = execFileSync(process.execPath, args, { encoding: 'utf8', stdio: 'pipe' });
  const ms = performance.now() - start;
  const [, used] = JSON.parse(output) as { sampler: string }[];
  if (used.sampler !== sampler) throw new Error(`${world} was not sampled by the ${sampler}`);
  return ms;
}

function timeBakes(names: readonly string[]): void {
  const folder = mkdtempSync(join(tmpdir(), 'kiln-bench-'));
  const rows = names.flatMap((name) => {
    const { cell, shapes } = SAMPLED_WORLDS[name];
    const world = join(folder, `${name}.world.json`);
    writeFileSync(world, JSON.stringify({ kiln: 1, creations: { [name]: { cell, shapes } } }));
    return THREADS.map((threads) => {
      console.error(`baking ${name} on ${threads}`);
      const rounds = Array.from({ length: ROUNDS }, () =>
        SAMPLERS.map((sampler) => bakeMs(world, sampler, threads)),
      );
      const [cpu, gpu] = SAMPLERS.map((_, i) => medianOf(rounds.map((round) => round[i])));
      return [name, threads, ...[cpu, gpu, cpu / gpu].map((figure) => rounded(figure))];
    });
  });
  rmSync(folder, { recursive: true });
  console.log(table(['world', 'threads', 'CPU ms', 'GPU ms', 'speed-up'], rows));
}

const asked = process.argv.slice(2);
const named = asked.filter((word) => word in SAMPLED_WORLDS);
const names = named.length > 0 ? named : Object.keys(SAMPLED_WORLDS);
console.log(`${cpus()[0].model}, Node ${process.version}, the median of ${ROUNDS}`);
if (!asked.includes('bakes')) await timeKernels(names);
if (!asked.includes('kernel')) timeBakes(names);
