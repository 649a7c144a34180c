/**
 * `npm run bench [WORLD…]`: contouring on one thread, beside manifold-3d in the same run. Every
 * timing is of a fresh process, so Kiln's includes starting its worker and warming the compiler.
 * It fails if a target is missed, or if the two did not make the same solid.
 */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';

import { cross, dot, perAxis } from '../src/shared/geometry/vector';
import { rounded, table } from '../src/shared/wording';
import { coldBake, json, KILN, medianOf, writeWorld } from './fresh-process';
import { WORLDS } from './worlds';

const ROUNDS = 3;
const MOST_MEGABYTES = 400;

/** How many times faster than the peer's bare contouring Kiln's whole process must be, with levels. */
const WHOLE_TARGET = 3;

interface Peer {
  readonly contourMs: number;
  readonly triangles: number;
  readonly volume: number;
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
  const { target } = WORLDS[name];
  const world = writeWorld(folder, name, WORLDS[name]);
  const rounds = Array.from({ length: ROUNDS }, (_, round) => {
    console.error(`${name}: round ${round + 1} of ${ROUNDS}`);
    const kiln = coldBake(world, 1);
    return { kiln, peer: json<Peer>('--import', 'tsx', 'bench/manifold.ts', name) };
  });
  const contourMs = medianOf(rounds.map(({ kiln }) => kiln.contourMs));
  const totalMs = medianOf(rounds.map(({ kiln }) => kiln.totalMs));
  const peerMs = medianOf(rounds.map(({ peer }) => peer.contourMs));
  const megabytes = Math.max(...rounds.map(({ kiln }) => kiln.peakRssBytes)) / 1e6;
  const [{ kiln, peer }] = rounds;
  const volume = exportedVolume(world);
  const holds =
    peerMs / contourMs >= target &&
    peerMs / totalMs >= WHOLE_TARGET &&
    megabytes < MOST_MEGABYTES &&
    Math.abs(volume / peer.volume - 1) < 0.01;
  if (!holds) process.exitCode = 1;
  const figures = [peerMs, contourMs, peerMs / contourMs, target, totalMs, peerMs / totalMs];
  const sameness = [kiln.triangles, peer.triangles, rounded(volume, 4), rounded(peer.volume, 4)];
  const shown = [...figures, megabytes].map((value) => rounded(value));
  return [name, ...shown, ...sameness, holds ? 'holds' : 'MISSED'];
}

const folder = mkdtempSync(join(tmpdir(), 'kiln-bench-'));
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(WORLDS);
const rows = names.map((name) => compare(name, folder));
rmSync(folder, { recursive: true });
console.log(`${cpus()[0].model}, Node ${process.version}, the median of ${ROUNDS}`);
const headings = [
  'world',
  'peer ms',
  'contour ms',
  'ratio',
  'target',
  'whole ms',
  'ratio',
  'peak MB',
  'triangles',
  "peer's",
  'm³',
  "peer's",
  '',
];
console.log(table(headings, rows));
