/**
 * `npm run bench [WORLD…]`: contouring on one thread, beside manifold-3d in the same run. Every
 * timing is of a fresh process, so Kiln's includes starting its worker and warming the compiler.
 * It fails if a target is missed, or if the two did not make the same solid.
 */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';

import { cross, dot, perAxis } from '../src/shared/geometry/vector';
import { rounded, table } from '../src/shared/wording';
import { WORLDS } from './worlds';

const ROUNDS = 3;
const MOST_MEGABYTES = 400;
const KILN = 'out/main/kiln.js';

interface Timing {
  readonly contourMs: number;
  readonly triangles: number;
}

function json<T>(...args: string[]): T {
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' })) as T;
}

function median<T extends Timing>(timings: T[]): T {
  return timings.toSorted((a, b) => a.contourMs - b.contourMs)[Math.floor(timings.length / 2)];
}

function exportedVolume(world: string): number {
  json(KILN, 'export', world, '-o', `${world}.stl`, '--units', 'm', '--no-cache', '--json');
  const bytes = readFileSync(`${world}.stl`);
  let volume = 0;
  for (let at = 96; at < bytes.length; at += 50) {
    const [a, b, c] = [0, 12, 24].map((corner) =>
      perAxis((i) => bytes.readFloatLE(at + corner + 4 * i)),
    );
    volume += dot(a, cross(b, c)) / 6;
  }
  return volume;
}

function compare(name: string, folder: string): (string | number)[] {
  const { cell, shapes, target } = WORLDS[name];
  const world = join(folder, `${name}.world.json`);
  writeFileSync(world, JSON.stringify({ kiln: 1, creations: { [name]: { cell, shapes } } }));
  const rounds = Array.from({ length: ROUNDS }, (_, round) => {
    console.error(`${name}: round ${round + 1} of ${ROUNDS}`);
    return {
      kiln: json<Timing & { peakRssBytes: number }>(
        KILN,
        'bake',
        world,
        '--threads',
        '1',
        '--no-cache',
        '--json',
      ),
      peer: json<Timing & { volume: number }>('--import', 'tsx', 'bench/manifold.ts', name),
    };
  });
  const [kiln, peer] = [median(rounds.map((r) => r.kiln)), median(rounds.map((r) => r.peer))];
  const ratio = peer.contourMs / kiln.contourMs;
  const megabytes = Math.max(...rounds.map((r) => r.kiln.peakRssBytes)) / 1e6;
  const volume = exportedVolume(world);
  const holds =
    ratio >= target && megabytes < MOST_MEGABYTES && Math.abs(volume / peer.volume - 1) < 0.01;
  if (!holds) process.exitCode = 1;
  const figures = [kiln.contourMs, peer.contourMs, ratio, target, megabytes].map((value) =>
    rounded(value),
  );
  const sameness = [kiln.triangles, peer.triangles, rounded(volume, 4), rounded(peer.volume, 4)];
  return [name, ...figures, ...sameness, holds ? 'holds' : 'MISSED'];
}

const folder = mkdtempSync(join(tmpdir(), 'kiln-bench-'));
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(WORLDS);
const rows = names.map((name) => compare(name, folder));
rmSync(folder, { recursive: true });
console.log(`${cpus()[0].model}, Node ${process.version}, the median of ${ROUNDS}`);
const headings = [
  'world',
  'Kiln ms',
  'peer ms',
  'ratio',
  'target',
  'peak MB',
  'triangles',
  "peer's",
  'm³',
  "peer's",
  '',
];
console.log(table(headings, rows));
