/**
 * `npm run bench:cave [ROUNDS]`: how a cold bake grows with a long sculpting history, and how it
 * shrinks with threads. It fails if a target is missed.
 */
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';

import { rounded, table } from '../src/shared/wording';
import { type Baked, coldBake, medianOf, writeWorld } from './fresh-process';
import { cave } from './worlds';

const MOST_GROWTH = 12;
const LEAST_GAIN_OF_TWO = 1.7;
const MOST_MEGABYTES = 1500;

const rounds = Number(process.argv[2] ?? 3);
const folder = mkdtempSync(join(tmpdir(), 'kiln-bench-'));
const cases = [
  { dabs: 1000, threads: 1 },
  ...[1, 2, 16].map((threads) => ({ dabs: 10_000, threads })),
]
  .filter(({ threads }) => threads <= availableParallelism())
  .map((each) => ({ ...each, runs: [] as Baked[] }));

for (let round = 1; round <= rounds; round++) {
  console.error(`round ${round} of ${rounds}`);
  for (const { dabs, threads, runs } of cases)
    runs.push(coldBake(writeWorld(folder, 'cave', cave(dabs)), threads));
}
rmSync(folder, { recursive: true });

const results = cases.map(({ dabs, threads, runs }) => ({
  dabs,
  threads,
  triangles: runs[0].triangles,
  contourMs: medianOf(runs.map(({ contourMs }) => contourMs)),
  totalMs: medianOf(runs.map(({ totalMs }) => totalMs)),
  megabytes: Math.max(...runs.map(({ peakRssBytes }) => peakRssBytes)) / 1e6,
}));
console.log(`${cpus()[0].model}, Node ${process.version}, the median of ${rounds}`);
console.log(
  table(
    ['dabs', 'threads', 'triangles', 'contour ms', 'whole ms', 'peak MB'],
    results.map((each) => Object.values(each).map(Math.round)),
  ),
);

function judge(what: string, value: number, holds: boolean): void {
  console.log(`${what}: ${rounded(value)}, ${holds ? 'holds' : 'MISSED'}`);
  if (!holds) process.exitCode = 1;
}

const [small, one, two] = results;
for (const time of ['contourMs', 'totalMs'] as const) {
  const [growth, gain] = [one[time] / small[time], one[time] / two[time]];
  judge(`${time}, ten times the dabs (at most ${MOST_GROWTH})`, growth, growth <= MOST_GROWTH);
  judge(`${time}, two threads (at least ${LEAST_GAIN_OF_TWO})`, gain, gain >= LEAST_GAIN_OF_TWO);
}
const peak = Math.max(one.megabytes, two.megabytes);
judge(`peak MB on one thread or two (under ${MOST_MEGABYTES})`, peak, peak < MOST_MEGABYTES);
