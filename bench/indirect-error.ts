/**
 * `npm run bench:bounce [-- FLAGS]`: bounced light beside the path tracer's, in a Cornell box, a house and
 * `cave`. It fails if an error is over the target.
 */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

import { encode } from 'fast-png';

import { parseSize } from '../src/shared/protocol/picture-size';
import { table } from '../src/shared/wording';
import { machineOf } from './frame/flight';
import { servedView } from './frame/served-view';
import { compare, LINEAR } from './indirect/compare';
import { INTERIORS } from './indirect/interiors';

const TARGET = 0.15;

const text = (initial: string): { type: 'string'; default: string } => ({
  type: 'string',
  default: initial,
});
const { values: flags, positionals: only } = parseArgs({
  allowPositionals: true,
  options: {
    quality: text('high'),
    size: text('160x100'),
    paths: text('1000'),
    dabs: text('10000'),
    pictures: text(''),
  },
});

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const folder = mkdtempSync(join(tmpdir(), 'kiln-bench-'));
const rows: string[][] = [];
for (const [name, make] of Object.entries(INTERIORS)) {
  if (only.length > 0 && !only.includes(name)) continue;
  const [world, path] = [make(Number(flags.dabs)), join(folder, `${name}.world.json`)];
  writeFileSync(path, JSON.stringify({ kiln: 1, ...world, render: LINEAR }));
  const view = await servedView(path, parseSize(flags.size)!);
  try {
    if (rows.length === 0) console.log(machineOf(view.viewer.device));
    await view.run(`world.wait bakes; world.quality ${flags.quality}`);
    for (const camera of Object.keys((world as { cameras: object }).cameras)) {
      await view.run(`view.camera use ${camera}`);
      const { error, ratio, clipped, ...pictures } = await compare(view, Number(flags.paths));
      rows.push([
        name,
        camera,
        ...[error, ratio, clipped].map(percent),
        error <= TARGET ? 'holds' : 'MISSED',
      ]);
      if (error > TARGET) process.exitCode = 1;
      for (const [kind, { rgba, ...size }] of flags.pictures ? Object.entries(pictures) : [])
        writeFileSync(
          join(flags.pictures, `${name}-${camera}-${kind}.png`),
          encode({ ...size, data: rgba }),
        );
    }
  } finally {
    view.close();
  }
}
rmSync(folder, { recursive: true });
console.log(
  table(['world', 'camera', 'error', 'of the sum', 'clipped', `at most ${percent(TARGET)}`], rows),
);
process.exit();
