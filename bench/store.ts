/**
 * `npm run bench:store [DABS]`: a cave reopened from the store, beside its cold bake, on one thread
 * and in fresh processes. It fails if the target is missed, or if anything was baked again.
 */
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';

import { rounded, table } from '../src/shared/wording';
import { type Baked, coldBake, json, KILN, medianOf, writeWorld } from './fresh-process';
import { cave } from './worlds';

const LEAST_GAIN = 20;
const REOPENINGS = 5;

const folder = mkdtempSync(join(tmpdir(), 'kiln-bench-'));
const store = join(folder, 'store');
const world = writeWorld(folder, 'cave', cave(Number(process.argv[2] ?? 10_000)));
const stored = (): Baked & { chunksBaked: number } =>
  json(KILN, 'bake', world, '--threads', '1', '--cache-dir', store, '--json');

const cold = coldBake(world, 1);
const storing = stored();
const reopenings = Array.from({ length: REOPENINGS }, stored);
const files = readdirSync(store, { recursive: true, encoding: 'utf8' })
  .map((name) => statSync(join(store, name)))
  .filter((facts) => facts.isFile());
rmSync(folder, { recursive: true });

const median = (key: keyof Baked): number => medianOf(reopenings.map((run) => run[key]));
const keys = ['triangles', 'contourMs', 'totalMs', 'peakRssBytes'] as const;
const rowOf = (name: string, value: (key: keyof Baked) => number): (string | number)[] => [
  name,
  ...keys.map((key) => Math.round(value(key) / (key === 'peakRssBytes' ? 1e6 : 1))),
];
console.log(`${cpus()[0].model}, Node ${process.version}`);
console.log(
  table(
    ['', 'triangles', 'contour ms', 'whole ms', 'peak MB'],
    [
      rowOf('cold', (key) => cold[key]),
      rowOf('cold, and stored', (key) => storing[key]),
      rowOf(`reopened (median of ${REOPENINGS})`, median),
    ],
  ),
);
const megabytes = files.reduce((sum, { size }) => sum + size, 0) / 1e6;
console.log(`the store: ${rounded(megabytes)} MB in ${files.length} files`);

const isWhole = reopenings.every(
  (run) => run.chunksBaked === 0 && run.triangles === cold.triangles,
);
for (const time of ['contourMs', 'totalMs'] as const) {
  const gain = cold[time] / median(time);
  const holds = isWhole && gain >= LEAST_GAIN;
  console.log(
    `${time} (at least ${LEAST_GAIN} times less): ${rounded(gain)}, ${holds ? 'holds' : 'MISSED'}`,
  );
  if (!holds) process.exitCode = 1;
}
