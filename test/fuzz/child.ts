/**
 * Feeds one target a range of inputs, in a process of its own whose working folder is scratch. A thread
 * watches the time and the memory, since a parser that spins would starve any timer.
 */
import { openSync, writeSync } from 'node:fs';
import { Worker } from 'node:worker_threads';

import { diceFor } from './mutate';
import { TARGETS } from './targets';

const WATCHDOG = `
const { writeSync } = require('node:fs');
const { input, caps } = require('node:worker_threads').workerData;
const clocks = () => {
  const { user, system } = process.cpuUsage();
  // A busy machine makes any input wait, so waiting counts for a tenth.
  return [(user + system) / 1e6, performance.now() / 1e4];
};
let [last, since] = [-1, clocks()];
setInterval(() => {
  const now = Atomics.load(input, 0);
  if (now !== last || now < 0) [last, since] = [now, clocks()];
  const cause =
    process.memoryUsage.rss() > caps.megabytes * 2 ** 20 ? 'memory past the cap'
    : clocks().some((time, i) => time - since[i] > caps.seconds) ? 'time past the cap' : undefined;
  if (!cause) return;
  writeSync(2, cause);
  process.kill(process.pid, 'SIGKILL');
}, 20);`;

const { name, first, end, caps } = JSON.parse(process.argv[2]);
const input = new Int32Array(new SharedArrayBuffer(4)).fill(-1);
new Worker(WATCHDOG, { eval: true, execArgv: [], workerData: { input, caps } }).unref();
// A promise that never settles is a hang too, and must not end the process quietly.
setInterval(() => undefined, 1000);

const [progress, findings] = [openSync('progress', 'w'), openSync('findings', 'a')];
/** The input's number, those taken so far, the most CPU for one in ms, and CPU and peak memory now and then. */
const state = new Float64Array([first, 0, 0, 0, 0]);
function note(number) {
  state[0] = number;
  if (number % 256 === 0 || number === end) {
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    state.set([(userCPUTime + systemCPUTime) / 1e6, maxRSS / 1024], 3);
  }
  writeSync(progress, state, 0, state.byteLength, 0);
}

const feed = await TARGETS[name]();
for (let number = first; number < end; number++) {
  note(number);
  Atomics.store(input, 0, number);
  const start = process.cpuUsage();
  try {
    state[1] += Number(await feed(diceFor(number), number));
  } catch (error) {
    const cause = String(error?.stack ?? error).slice(0, 1500);
    writeSync(findings, `${JSON.stringify({ number, cause })}\n`);
  }
  const { user, system } = process.cpuUsage(start);
  state[2] = Math.max(state[2], (user + system) / 1000);
}
note(end);
process.exit(0);
