/**
 * `npm run bench:frame [FOLDER]`: the city at 1080p on this machine's GPU, beside three.js in the
 * same run. It fails if a target is missed. With a folder, it also writes each renderer's picture.
 */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { panned, type Pose } from '../src/shared/geometry/pose';
import {
  cpuMsOf,
  type FrameReading,
  gpuMsOf,
  percentile,
  sumCounters,
} from '../src/shared/protocol/measures';
import { CULL_MODES } from '../src/shared/protocol/messages';
import { rounded, table } from '../src/shared/wording';
import { city, CITY_CAMERAS } from './frame/city';
import { createTarget, flight, machineOf, SIZE, STEP, writeTexture } from './frame/flight';
import { type Received, type ServedView, servedView } from './frame/served-view';
import { threeFrame } from './frame/three-peer';
import { uniformFrom } from './worlds';

const COUNTS = [100_000, 1_000_000];
const FRAMES = { warming: 300, timed: 300, peer: 20 };
const PHASES = ['declare', 'encode', 'submit', 'read'] as const;
const TARGETS = { gpuMs: 6, cpuMs: 1, ratio: 5, uploadBytes: 1024 };

/** This measures the scene's drawing, under a sun with shadows. `look.ts` measures the rest. */
const PLAIN =
  'world.indirect off; world.ao off; world.exposure off; world.temporal off; world.bloom off';

/** The CPU's time is a fraction of a millisecond, and two runs of one world differ by about this share. */
const CPU_NOISE = 0.1;

const [pictures] = process.argv.slice(2);
const misses: string[] = [];

function check(holds: boolean, target: string): void {
  if (!holds) misses.push(target);
}

async function keep(name: string, device: GPUDevice, texture: GPUTexture): Promise<void> {
  if (pictures) await writeTexture(join(pictures, `${name}.png`), device, texture);
}

interface Flown {
  readonly served: ServedView;
  readonly target: GPUTexture;
}

/**
 * Each city's CPU time for a frame, as they take turns. A thread finds its caches colder the longer it
 * has waited for the GPU, so the order is shuffled, and each waits for the other as often as for itself.
 */
async function cpuMsInTurns(cities: readonly Flown[], pose: Pose): Promise<number[]> {
  const between = uniformFrom(3);
  const times = cities.map((): number[] => []);
  while (times.some(({ length }) => length < FRAMES.timed)) {
    const turn = Math.floor(between(0, cities.length - 1e-3));
    const { served, target } = cities[turn];
    const [reading] = await flight(
      served.viewer,
      panned(pose, 0, 0, -STEP * times[turn].length),
      target,
      1,
    );
    times[turn].push(cpuMsOf(reading));
  }
  return times.map((each) => percentile(each, 0.5));
}

/** From the first call to the end of the GPU's work, which is how both renderers are compared. */
async function wallMs(
  device: GPUDevice,
  frames: number,
  draw: (frame: number) => unknown,
): Promise<number> {
  const times: number[] = [];
  for (let i = 0; i < frames; i++) {
    const start = performance.now();
    await Promise.all([draw(i), device.queue.onSubmittedWorkDone()]);
    times.push(performance.now() - start);
  }
  return percentile(times, 0.5);
}

function drawnTriangles({ passes }: FrameReading): number {
  return sumCounters(passes)['triangles.drawn'];
}

async function beside(
  device: GPUDevice,
  received: Received,
  camera: keyof typeof CITY_CAMERAS,
  kilnMs: number,
): Promise<(string | number)[][]> {
  const rows = [];
  for (const sorted of [false, true]) {
    const { draw, triangles, texture } = await threeFrame(
      device,
      received,
      CITY_CAMERAS[camera],
      SIZE,
      sorted,
    );
    const ms = await wallMs(device, FRAMES.peer, draw);
    if (!sorted) check(ms >= TARGETS.ratio * kilnMs, `${TARGETS.ratio}× three.js from ${camera}`);
    if (!sorted) await keep(`three-${camera}`, device, texture());
    rows.push([
      `${camera}, ${sorted ? 'sorted beforehand' : 'instanced'}`,
      triangles,
      ...[ms, kilnMs, ms / kilnMs].map((value) => rounded(value)),
    ]);
  }
  return rows;
}

const folder = mkdtempSync(join(tmpdir(), 'kiln-bench-'));
const sheets = {
  frames: [],
  phases: [],
  turns: [],
  culls: [],
  peer: [],
  passes: [],
  moves: [],
} as Record<string, (string | number)[][]>;
const cities: Flown[] = [];
for (const count of COUNTS) {
  const isFirst = count === COUNTS[0];
  const world = join(folder, 'city.world.json');
  writeFileSync(world, JSON.stringify(city(count)));
  const served = await servedView(world, SIZE);
  const { viewer } = served;
  const { device } = viewer;
  if (isFirst) console.log(machineOf(device));
  await served.run(`world.wait bakes; view.grid off; ${PLAIN}`);
  const target = createTarget(device);

  for (const camera of ['street', 'aerial'] as const) {
    const pose = CITY_CAMERAS[camera];
    viewer.change({ timing: false });
    await flight(viewer, pose, target, FRAMES.warming);
    const flown = await flight(viewer, pose, target, FRAMES.timed);
    const cpu = flown.map(cpuMsOf);
    sheets.phases.push([
      `${camera} ${count}`,
      ...PHASES.map((phase) =>
        rounded(
          percentile(
            flown.map((reading) => reading.cpu[phase]),
            0.5,
          ),
          2,
        ),
      ),
    ]);
    const kilnMs = await wallMs(device, FRAMES.timed, (i) =>
      flight(viewer, panned(pose, 0, 0, STEP * (i + 1 - FRAMES.timed)), target, 1),
    );
    viewer.change({ timing: true });
    const timed = await flight(viewer, pose, target, FRAMES.timed);
    const gpu = timed.map((reading) => gpuMsOf(reading)!);
    const [gpuMs, cpuMs] = [percentile(gpu, 0.5), percentile(cpu, 0.5)];
    const times = [gpuMs, percentile(gpu, 0.99), cpuMs, percentile(cpu, 0.99)].map((value) =>
      rounded(value),
    );
    sheets.frames.push([camera, count, drawnTriangles(timed.at(-1)!), ...times]);
    check(!timed.some(({ overflowed }) => overflowed), `whole frames from ${camera}`);
    await keep(`kiln-${camera}-${count}`, device, target);
    if (!isFirst) continue;
    check(gpuMs <= TARGETS.gpuMs, `${TARGETS.gpuMs} ms from ${camera}`);
    check(cpuMs <= TARGETS.cpuMs, `${TARGETS.cpuMs} ms of CPU from ${camera}`);
    for (const { label, span } of timed.at(-1)!.passes)
      if (span) sheets.passes.push([`${camera} ${label}`, rounded(span[1] - span[0], 2)]);
    for (const cull of CULL_MODES) {
      viewer.change({ cull });
      const reading = (await viewer.measure(5)).at(-1)!;
      sheets.culls.push([
        `${camera}, ${cull}`,
        sumCounters(reading.passes)['clusters.drawn'],
        drawnTriangles(reading),
        rounded(gpuMsOf(reading)!),
      ]);
    }
    sheets.peer.push(...(await beside(device, viewer.received, camera, kilnMs)));
  }

  await served.run('world.move 7 [1, 2, 3]; world.wait bakes');
  const { uploadedByteLength } = viewer.sceneFacts().lastUpload!;
  const moved = await viewer.draw(target);
  sheets.moves.push([String(count), uploadedByteLength, moved.uploadedBytes]);
  check(moved.uploadedBytes <= TARGETS.uploadBytes, `${TARGETS.uploadBytes} bytes for a move`);
  cities.push({ served, target });
}
for (const [camera, pose] of Object.entries(CITY_CAMERAS)) {
  for (const { served } of cities) served.viewer.change({ timing: false });
  const [few, many] = await cpuMsInTurns(cities, pose);
  sheets.turns.push([camera, rounded(few), rounded(many)]);
  check(many <= (1 + CPU_NOISE) * few, `no more CPU time for more placements from ${camera}`);
}
for (const { served } of cities) served.close();
rmSync(folder, { recursive: true });

console.log(
  [
    table(['camera', 'placements', 'triangles', 'GPU ms', 'p99', 'CPU ms', 'p99'], sheets.frames),
    table(['CPU ms', ...PHASES], sheets.phases),
    table(['CPU ms in turns', ...COUNTS.map(String)], sheets.turns),
    table(['pass', 'ms'], sheets.passes),
    table(['cull', 'clusters', 'triangles', 'GPU ms'], sheets.culls),
    table(['three.js', 'triangles', 'ms', 'Kiln ms', 'ratio'], sheets.peer),
    table(['one move among', 'bytes', 'with its frame'], sheets.moves),
    misses.length > 0 ? `MISSED: ${misses.join('; ')}` : 'every target holds',
  ].join('\n\n'),
);
process.exit(misses.length > 0 ? 1 : 0);
