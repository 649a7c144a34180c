/**
 * `npx tsx bench/scene.ts`: one-record transactions on full scenes, beside luma.gl's GPUScene in
 * the same run. Neither has a GPU, so this is the CPU's bookkeeping alone.
 */
import { cpus } from 'node:os';

import type { Device } from '@luma.gl/core';
import { GPUScene as LumaScene } from '@luma.gl/gpgpu/gpu-core';

import { type GPUSceneBounds, GPUScene } from '../src/renderer/gpu/scene';
import { rounded, table } from '../src/shared/wording';

const CAPACITIES = [1000, 10_000, 100_000, 1_000_000];
const ROUNDS = 5;
const ROUND_MS = 100;
const BOUNDS: GPUSceneBounds = { minimum: [0, 0, 0], maximum: [1, 1, 1] };
const MOVED = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 6, 7, 1];

type Scene = GPUScene | LumaScene;

/** Each leaves the scene full, and gives how many transactions it made. */
const WORKLOADS: Record<string, (scene: Scene, id: number) => number> = {
  move(scene, id) {
    scene.mutate({ update: [{ id, transform: MOVED }] });
    return 1;
  },
  'remove, insert'(scene, id) {
    scene.mutate({ remove: [id] });
    scene.mutate({ insert: [{ id, bounds: BOUNDS }] });
    return 2;
  },
};

const ignore = (): void => {};
/** Enough of a device for both. */
const device = {
  type: 'webgpu',
  createBuffer: (): object => ({ write: ignore }),
  queue: { writeBuffer: ignore },
} as unknown as GPUDevice & Device;
Object.assign(globalThis, { GPUBufferUsage: {} });

/** The median round's. The ids hop about, so that a large scene pays for its cache misses. */
function microsecondsEach(scene: Scene, workload: (typeof WORKLOADS)[string]): number {
  let id = 0;
  const rounds = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    let transactions = 0;
    do {
      id = (id + 618_041) % scene.capacity;
      transactions += workload(scene, id);
    } while (performance.now() - start < ROUND_MS);
    return (1000 * (performance.now() - start)) / transactions;
  });
  return rounds.sort((a, b) => a - b)[Math.floor(ROUNDS / 2)];
}

/** Microseconds for each record in building the scene, and then for each workload. */
function measure(build: () => Scene): number[] {
  const start = performance.now();
  const scene = build();
  const building = (1000 * (performance.now() - start)) / scene.capacity;
  return [building, ...Object.values(WORKLOADS).map((each) => microsecondsEach(scene, each))];
}

const rows = CAPACITIES.flatMap((capacity) => {
  const records = Array.from({ length: capacity }, (_, id) => ({ id, bounds: BOUNDS }));
  const kiln = measure(() => new GPUScene(device, { records }));
  const peer = measure(() => new LumaScene(device, { records }));
  return ['build, a record', ...Object.keys(WORKLOADS)].map((name, i) => [
    name,
    capacity,
    ...[kiln[i], peer[i], peer[i] / kiln[i]].map((value) => rounded(value)),
  ]);
});
console.log(
  `${cpus()[0].model}, Node ${process.version}: one build, the median of ${ROUNDS} rounds`,
);
console.log(table(['work', 'capacity', 'Kiln µs', 'peer µs', 'ratio'], rows));
