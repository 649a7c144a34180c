/**
 * `npm run bench:start`: from the start of `kiln serve` until the stored sample world's meshes are on the
 * page's GPU. Only the compiling of shaders is then left. It fails if the target is missed.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';

import { chromium } from '@playwright/test';

import { launchOptions } from '../scripts/browser';
import { table } from '../src/shared/wording';
import { json, KILN, medianOf } from './fresh-process';

const TARGET_MS = 2000;
const RUNS = 5;
const WORLD = 'resources/worlds/pottery-yard.world.json';
const MARKS = ['page running', 'meshes uploaded'];

/** A software GPU would take both cores to compile shaders and draw. */
const NO_DRAWING = `
  GPUQueue.prototype.submit = () => {};
  GPUDevice.prototype.createComputePipelineAsync = () => new Promise(() => {});
  GPUDevice.prototype.createRenderPipelineAsync = () => new Promise(() => {});
  window.requestAnimationFrame = () => 0;`;

/** In milliseconds since the start: when the host listens, and then each of the marks. */
async function start(): Promise<number[]> {
  const browser = await chromium.launch(launchOptions());
  const page = await browser.newPage();
  await page.addInitScript(NO_DRAWING);
  const begun = Date.now();
  const server = spawn(process.execPath, [KILN, 'serve', WORLD]);
  try {
    const [address] = (await once(server.stdout, 'data')) as [Buffer];
    const listening = Date.now();
    await page.goto(address.toString().trim());
    const timeOf = async (mark: string): Promise<number> => {
      const found = await page.waitForFunction(
        (name) => performance.getEntriesByName(name)[0]?.startTime + performance.timeOrigin,
        mark,
        { polling: 250 },
      );
      return found.jsonValue();
    };
    return [listening, ...(await Promise.all(MARKS.map(timeOf)))].map((time) => time - begun);
  } finally {
    await browser.close();
    server.kill();
    await once(server, 'exit');
  }
}

const home = (process.env.KILN_HOME = mkdtempSync(join(tmpdir(), 'kiln-bench-')));
json(KILN, 'bake', WORLD, '--json');
const runs: number[][] = [];
for (let run = 0; run < RUNS; run++) runs.push(await start());
rmSync(home, { recursive: true });

const medians = runs[0].map((_, i) => Math.round(medianOf(runs.map((run) => run[i]))));
const holds = medians.at(-1)! <= TARGET_MS;
console.log(`${cpus().length} of ${cpus()[0].model}, Node ${process.version}`);
console.log(table(['ms: host listening', ...MARKS], [medians]));
console.log(holds ? 'the target holds' : `MISSED: ${TARGET_MS} ms`);
process.exit(holds ? 0 : 1);
