/**
 * `npm run bench:live [EDITS]`: moves one dab of `cave` at a time in an editor's host, on two threads.
 * A time runs from `host.edit` until the list of packed pieces that a view uploads is ready. The two
 * caves take turns, so that a busy machine slows both alike. It fails if a target is missed.
 */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { register } from 'node:module';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';

import type { Host } from '../src/main/host';
import type { Op } from '../src/shared/protocol/edits';
import { rounded, table } from '../src/shared/wording';
import { cave, type Dab, uniformFrom } from './worlds';

const COUNTS = [1000, 10_000];
const EDITS = Number(process.argv[2] ?? 100);
/** The first edits, while the compiler warms up, are listed apart. */
const WARM_UP = 10;
const PREVIEWS = 5;
const MOST_MS = 50;
const MOST_RATIO = 1.5;
/** In metres: two cells, about one frame of a drag. */
const STEP = 0.1;

interface Sample {
  readonly ms: number;
  /** Until the thin features, merging and levels have followed too. */
  readonly restMs: number;
  readonly cpuMs: number;
  readonly bricks: number;
  readonly pieces: number;
}

const folder = mkdtempSync(join(tmpdir(), 'kiln-bench-'));
process.env.KILN_HOME = folder;
register('./built-worker.ts', import.meta.url);
const hosts = await import('../src/main/host');

async function rest(host: Host): Promise<void> {
  await host.bakery.settled();
  await host.bakery.bakes.get('cave')!.refine();
}

async function open(count: number): Promise<Host> {
  console.error(`baking a cave of ${count}`);
  const path = join(folder, `cave-${count}.world.json`);
  writeFileSync(path, JSON.stringify({ kiln: 1, creations: { cave: cave(count) } }));
  const host = await hosts.Host.open(path, { threads: 2, watch: true, cache: false });
  await rest(host);
  return host;
}

/** @param isDrag Whether it is one of a gesture's previews, and the next follows at once. */
async function moveDab(host: Host, share: number, angle: number, isDrag = false): Promise<Sample> {
  const { shapes } = host.world.document.creations.cave;
  const dab = 1 + Math.floor(share * (shapes.length - 1));
  const [x, y, z] = (shapes[dab] as Dab).position;
  const value = [x + STEP * Math.cos(angle), y, z + STEP * Math.sin(angle)];
  const ops: Op[] = [{ op: 'set', path: ['creations', 'cave', 'shapes', dab, 'position'], value }];
  const held = new Set(host.bakery.shown('cave')!.levels.forest.map(({ piece }) => piece));

  const [start, cpu] = [performance.now(), process.cpuUsage()];
  if (isDrag) host.edited.preview(host.edited.gesture, ops);
  else host.edit('Move', ops);
  const bake = host.bakery.bakes.get('cave')!;
  await bake.meshed;
  const { forest } = bake.levels;
  const [ms, { user, system }] = [performance.now() - start, process.cpuUsage(cpu)];

  if (!bake.isWhole) throw new Error(bake.cause);
  if (!isDrag) await rest(host);
  return {
    ms,
    restMs: performance.now() - start,
    cpuMs: (user + system) / 1000,
    bricks: bake.done.patchedBricks,
    pieces: forest.filter(({ piece }) => !held.has(piece)).length,
  };
}

function percentile(samples: readonly Sample[], key: keyof Sample, share: number): number {
  const sorted = samples.map((sample) => sample[key]).sort((a, b) => a - b);
  return sorted[Math.ceil(share * sorted.length) - 1];
}

const caves: { host: Host; samples: Sample[]; drags: Sample[] }[] = [];
for (const count of COUNTS) caves.push({ host: await open(count), samples: [], drags: [] });
const between = uniformFrom(2);
for (let edit = 0; edit < WARM_UP + EDITS; edit++) {
  const [share, angle] = [between(0, 0.9999), between(0, 2 * Math.PI)];
  for (const { host, samples } of caves) samples.push(await moveDab(host, share, angle));
}
for (let drag = 0; drag < EDITS / PREVIEWS; drag++) {
  const [share, angle] = [between(0, 0.9999), between(0, 2 * Math.PI)];
  for (const { host, drags } of caves) {
    const gesture = host.edited.begin('Drag');
    for (let i = 0; i < PREVIEWS; i++) drags.push(await moveDab(host, share, angle + i, true));
    host.edited.commit(gesture);
    await rest(host);
  }
}
for (const { host } of caves) await host.close('discard');
rmSync(folder, { recursive: true });

const rows = caves.map(({ samples, drags }, i) => {
  const warm = samples.slice(WARM_UP);
  const figures = [
    ...[0.5, 0.95, 1].map((share) => percentile(warm, 'ms', share)),
    samples[0].ms,
    ...[0.5, 0.95].map((share) => percentile(drags, 'ms', share)),
    ...[0.5, 0.95].map((share) => percentile(warm, 'cpuMs', share)),
    ...(['bricks', 'pieces', 'restMs'] as const).map((key) => percentile(warm, key, 0.5)),
  ];
  return [COUNTS[i], ...figures.map((figure) => rounded(figure))];
});
const headings = [
  ...['dabs', 'median', '95%', 'worst', 'first', 'drag', 'drag 95%', 'CPU', 'CPU 95%'],
  ...['bricks', 'pieces', 'all done'],
];
console.log(`${cpus()[0].model}, Node ${process.version}, ${EDITS} edits of each, times in ms`);
console.log(table(headings, rows));

const [small, large] = caves.map(({ samples }) => percentile(samples.slice(WARM_UP), 'ms', 0.95));
const verdicts: [string, number, number][] = [
  ['95th percentile in ms', large, MOST_MS],
  ['ratio to the small cave', large / small, MOST_RATIO],
];
for (const [name, figure, most] of verdicts) {
  console.log(
    `${name}: ${rounded(figure)}, at most ${most}: ${figure <= most ? 'holds' : 'MISSED'}`,
  );
  if (figure > most) process.exitCode = 1;
}
