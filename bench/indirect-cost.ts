/**
 * `npm run bench:bounce-cost [-- --size WxH]`: what bounced light costs a frame in the house, and how soon it
 * follows a new window. It fails if a target is missed. On a software GPU only the counts mean anything.
 */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

import type { IndirectFacts } from '../src/shared/protocol/indirect';
import { type FrameReading, gpuMsOf, percentile } from '../src/shared/protocol/measures';
import { parseSize } from '../src/shared/protocol/picture-size';
import { rounded, table } from '../src/shared/wording';
import { createTarget, machineOf } from './frame/flight';
import { servedView } from './frame/served-view';
import { errorBetween, exposeIndirect, LINEAR } from './indirect/compare';
import { hollow, INTERIORS } from './indirect/interiors';

const TARGETS = { ms: 3, megabytes: 256, error: 0.1 };
const FRAMES_IN_A_SECOND = 60;
const WARMING = 200;

/** It lets the sun onto the floor upstairs. All that the camera sees is within 4 m of it. */
const WINDOW = hollow([-0.8, 3.7, 2.8], [0.8, 5.2, 3.4], { id: 'window' });
const CAMERA = '[0, 4.5, 2.7] [-0.3, 3, 1] 70';

const { size } = parseArgs({ options: { size: { type: 'string', default: '1920x1080' } } }).values;
const folder = mkdtempSync(join(tmpdir(), 'kiln-bench-'));
const path = join(folder, 'house.world.json');
writeFileSync(path, JSON.stringify({ kiln: 1, ...INTERIORS.house(), render: LINEAR }));
const view = await servedView(path, parseSize(size)!);
const { viewer } = view;
const target = createTarget(viewer.device, parseSize(size));
const facts = (): IndirectFacts => viewer.featureFacts('indirect').details as IndirectFacts;

/** One straight after the other, since a GPU that waits between frames lowers its clock. */
async function frames(count: number): Promise<FrameReading[]> {
  const readings: FrameReading[] = [];
  while (readings.length < count) readings.push(await viewer.draw(target));
  return readings;
}

async function frameMs(): Promise<number> {
  await viewer.settleLight();
  const timed = (await frames(2 * WARMING)).slice(WARMING);
  return percentile(
    timed.map((frame) => gpuMsOf(frame)!),
    0.5,
  );
}

function updateMsOf({ passes }: FrameReading): number {
  const own = passes.filter(({ label }) => label.startsWith('view/indirect/'));
  return own.reduce((sum, { span = [0, 0] }) => sum + span[1] - span[0], 0);
}

console.log(machineOf(viewer.device));
await view.run(`world.wait bakes; world.quality high; view.grid off; view.camera set ${CAMERA}`);
// The plaster's albedo is then a half, and the wood's less. The spacing is that of any large world.
await view.run(
  'world.set /materials/plaster color "#bcbcbc"; world.set /render indirect {"spacing": 1}',
);
viewer.change({ timing: true, cadence: false });
await view.run('world.indirect off');
const without = await frameMs();
await view.run('world.indirect auto');
const gatherMs = (await frameMs()) - without;

const carve = `world.add shape house ${JSON.stringify(WINDOW)}; world.wait bakes`;
viewer.change({ cadence: true });
await view.run(carve);
const updateMs = Math.max(...(await frames(3 * FRAMES_IN_A_SECOND)).map(updateMsOf));
await exposeIndirect(view);
const settled = await viewer.capture();
await view.run('world.remove window; world.wait bakes');
const before = await viewer.capture();

await view.run(carve);
const [errors, raysBefore]: [number[], number] = [[], facts().raysCast];
while (errors.length < FRAMES_IN_A_SECOND)
  errors.push(errorBetween(await viewer.captureNext(), settled));
const { raysCast, probeBytes } = facts();

const rows: [string, number, number?][] = [
  ['gather, ms', gatherMs],
  ['update at its dearest, ms', updateMs],
  ['both, ms', gatherMs + updateMs, TARGETS.ms],
  ['probes, MB', probeBytes / 2 ** 20, TARGETS.megabytes],
  ['error of the light before the edit', errorBetween(before, settled)],
  [`error after ${FRAMES_IN_A_SECOND} frames`, errors.at(-1)!, TARGETS.error],
  [
    'frames until it stays within the target',
    errors.findLastIndex((error) => error > TARGETS.error) + 2,
  ],
  ['rays from probes in a frame, on average', (raysCast - raysBefore) / FRAMES_IN_A_SECOND],
];
const verdictOf = (value: number, most?: number): string =>
  most === undefined ? '' : `${value <= most ? 'holds' : 'MISSED'}: at most ${most}`;
console.log(
  table(
    ['', 'figure', 'target'],
    rows.map(([name, value, most]) => [name, rounded(value), verdictOf(value, most)]),
  ),
);
view.close();
rmSync(folder, { recursive: true });
process.exit(rows.some(([, value, most = Infinity]) => value > most) ? 1 : 0);
