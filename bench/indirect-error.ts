/**
 * `npm run bench:bounce [-- FLAGS]`: bounced light beside the path tracer's, in a Cornell box, a house and
 * `cave`. It fails if an error is over the target.
 */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

import { encode } from 'fast-png';

import type { Picture } from '../src/shared/protocol/messages';
import { parseSize } from '../src/shared/protocol/picture-size';
import { table } from '../src/shared/wording';
import { machineOf } from './frame/flight';
import { servedView } from './frame/served-view';
import { errorBetween, LINEAR, referenceOf } from './indirect/compare';
import { INTERIORS } from './indirect/interiors';

const TARGET = 0.15;

/** A small world gets finer probes by itself. At 1 m they are as in any large one. */
const SETTINGS = {
  'high at 1 m': 'world.quality high; world.set /render indirect {"spacing": 1}',
  high: 'world.quality high; world.set /render indirect {}',
};

const text = (initial: string): { type: 'string'; default: string } => ({
  type: 'string',
  default: initial,
});
const { values: flags, positionals: only } = parseArgs({
  allowPositionals: true,
  options: {
    size: text('80x50'),
    paths: text('2000'),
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
    await view.run('world.wait bakes');
    for (const camera of Object.keys((world as { cameras: object }).cameras)) {
      const keep = (kind: string, { rgba, ...size }: Picture): void => {
        if (flags.pictures)
          writeFileSync(
            join(flags.pictures, `${name}-${camera}-${kind}.png`),
            encode({ ...size, data: rgba }),
          );
      };
      await view.run(`view.camera use ${camera}; ${Object.values(SETTINGS)[0]}`);
      const truth = await referenceOf(view, Number(flags.paths));
      keep('reference', truth);
      const errors: number[] = [];
      for (const [kind, commands] of Object.entries(SETTINGS)) {
        await view.run(commands);
        const shown = await view.viewer.capture();
        keep(kind, shown);
        errors.push(errorBetween(shown, truth));
      }
      const holds = Math.max(...errors) <= TARGET;
      rows.push([name, camera, ...errors.map(percent), holds ? 'holds' : 'MISSED']);
      if (!holds) process.exitCode = 1;
    }
  } finally {
    view.close();
  }
}
rmSync(folder, { recursive: true });
console.log(
  table(['world', 'camera', ...Object.keys(SETTINGS), `at most ${percent(TARGET)}`], rows),
);
process.exit();
