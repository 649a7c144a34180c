/** Timings of fresh processes, which include starting threads and warming the compiler. */
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { percentile } from '../src/shared/protocol/measures';

export const KILN = 'out/main/kiln.js';

/** Of what `kiln bake --json` prints. */
export interface Baked {
  readonly contourMs: number;
  readonly totalMs: number;
  readonly triangles: number;
  readonly peakRssBytes: number;
}

/** Runs Node, and reads what it prints. */
export function json<T>(...args: string[]): T {
  const stdio = ['ignore', 'pipe', 'pipe'] as ['ignore', 'pipe', 'pipe'];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8', stdio })) as T;
}

export function coldBake(world: string, threads: number): Baked {
  return json(KILN, 'bake', world, '--threads', `${threads}`, '--no-cache', '--json');
}

export function medianOf(values: readonly number[]): number {
  return percentile(values, 0.5);
}

/** Gives the path of a world with this one creation. */
export function writeWorld(
  folder: string,
  name: string,
  { cell, shapes }: { cell: number; shapes: readonly object[] },
): string {
  const path = join(folder, `${name}.world.json`);
  writeFileSync(path, JSON.stringify({ kiln: 1, creations: { [name]: { cell, shapes } } }));
  return path;
}
