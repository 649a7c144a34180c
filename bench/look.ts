/**
 * `npm run bench:look [FOLDER]`: the sample world and the city at 1080p, with every feature at work,
 * pass by pass. It fails if a target is missed. With a folder, it also writes the last frame of each.
 */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import type { Pose } from '../src/shared/geometry/pose';
import { FEATURE_NAMES } from '../src/shared/protocol/features';
import {
  cpuMsOf,
  type FrameReading,
  gpuMsOf,
  percentile,
  sumCounters,
} from '../src/shared/protocol/measures';
import { rounded, table } from '../src/shared/wording';
import { CITY_CAMERAS } from './frame/city';
import { dressedCity } from './frame/dressed-city';
import { createTarget, flight, machineOf, SIZE, STEP, writeTexture } from './frame/flight';
import { servedView } from './frame/served-view';

const FRAMES = 200;

/** In milliseconds: what bounced light may add. */
const BOUNCE_MS = 3;

/** Those with a benchmark of their own, painted textures, and the diagnostics. */
const ELSEWHERE = ['reference', 'paints', 'probes', 'decals', 'views', 'tiers'];

const [pictures] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'kiln-bench-'));
writeFileSync(join(folder, 'city.world.json'), JSON.stringify(dressedCity(100_000)));

const WORLDS: {
  path: string;
  targetMs: number;
  step: number;
  cameras: Record<string, Pose | undefined>;
}[] = [
  {
    path: 'resources/worlds/pottery-yard.world.json',
    targetMs: 6,
    step: STEP / 10,
    cameras: { sample: undefined },
  },
  { path: join(folder, 'city.world.json'), targetMs: 12, step: STEP, cameras: CITY_CAMERAS },
];

/** The stages of a cull count as one pass, and so do all the shadow maps. */
function rowOf(label: string): string {
  if (/^shadow\//.test(label)) return 'shadow maps';
  return label
    .replace(/^view\//, '')
    .replace(/(placements|nodes|clusters)$/, (stage) =>
      label.includes('lights') ? stage : 'cull',
    );
}

/** The mean over the frames, so that work which is done now and then counts by its share. */
function msByPass(frames: readonly FrameReading[]): Map<string, number> {
  const sums = new Map<string, number>();
  for (const { label, span } of frames.flatMap(({ passes }) => passes))
    if (span)
      sums.set(rowOf(label), (sums.get(rowOf(label)) ?? 0) + (span[1] - span[0]) / frames.length);
  return sums;
}

const misses: string[] = [];
const rows: (string | number)[][] = [];
const columns = new Map<string, Map<string, number>>();
for (const { path, targetMs, step, cameras } of WORLDS) {
  const served = await servedView(path, SIZE);
  const { viewer } = served;
  if (rows.length === 0) console.log(machineOf(viewer.device));
  await served.run(
    'world.wait bakes; view.grid off; world.quality high; world.render-scale 1; world.toon on',
  );
  const target = createTarget(viewer.device);
  for (const [name, pose = viewer.state().pose] of Object.entries(cameras)) {
    const fly = (timing: boolean): Promise<FrameReading[]> => {
      viewer.change({ timing });
      return flight(viewer, pose, target, FRAMES, step);
    };
    await served.run('world.indirect off');
    await fly(false);
    const unbounced = percentile(
      (await fly(true)).map((frame) => gpuMsOf(frame)!),
      0.5,
    );
    await served.run('world.indirect auto; world.wait gi');
    await fly(false);
    const [cpu, timed] = [(await fly(false)).map(cpuMsOf), await fly(true)];
    const gpu = timed.map((frame) => gpuMsOf(frame)!);
    const cold = await viewer.measure(1, { cold: true });
    const times = [
      unbounced,
      percentile(gpu, 0.5),
      percentile(gpu, 0.99),
      gpuMsOf(cold[0])!,
      percentile(cpu, 0.5),
    ];
    const { bytes, passes } = timed.at(-1)!;
    const megabytes = (bytes.targets + bytes.transient) / 2 ** 20;
    rows.push([
      name,
      sumCounters(passes)['triangles.drawn'],
      ...[...times, megabytes].map((value) => rounded(value)),
    ]);
    columns.set(name, msByPass(timed));

    const idle = FEATURE_NAMES.filter(
      (feature) => !ELSEWHERE.includes(feature) && viewer.featureFacts(feature).reason,
    );
    if (idle.length > 0) misses.push(`${idle.join(', ')} at work in ${name}`);
    if (timed.some(({ overflowed }) => overflowed)) misses.push(`whole frames in ${name}`);
    if (unbounced > targetMs) misses.push(`${targetMs} ms in ${name}`);
    if (times[1] > unbounced + BOUNCE_MS) misses.push(`${BOUNCE_MS} ms of bounce in ${name}`);
    if (!pictures) continue;
    await flight(viewer, pose, target, 30, step);
    await writeTexture(join(pictures, `${name}.png`), viewer.device, target);
  }
  served.close();
}
rmSync(folder, { recursive: true });

const passes = [...new Set([...columns.values()].flatMap((column) => [...column.keys()]))];
console.log(
  [
    table(['view', 'triangles', 'unbounced', 'GPU ms', 'p99', 'all redrawn', 'CPU ms', 'MB'], rows),
    table(
      ['pass', ...columns.keys()],
      passes.map((pass) => [
        pass,
        ...[...columns.values()].map((column) => (column.get(pass) ?? 0).toFixed(2)),
      ]),
    ),
    misses.length > 0 ? `MISSED: ${misses.join('; ')}` : 'every target holds',
  ].join('\n\n'),
);
process.exit(misses.length > 0 ? 1 : 0);
