/** Runs a target's inputs in capped processes, and starts another after each that dies. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

import { build } from 'vite';

import { REFLECTION_ALIAS } from '../../scripts/prelink';
import { scratchFolder } from '../support/kiln';

/** Of CPU for one input, and for the whole process. */
export const CAPS = { seconds: 10, megabytes: 1024 };

const MOST_DEATHS = 5;

const built = (stem) =>
  resolve(
    'out/main',
    readdirSync('out/main').find((file) => file.startsWith(`${stem}-`)),
  );

/** Threads and linked shaders come from the build. */
const fromBuild = {
  name: 'from-build',
  enforce: 'pre',
  load(id) {
    if (id.endsWith('?modulePath'))
      return `export default ${JSON.stringify(built(basename(id).replace(/[.?].*/, '')))};`;
    if (!id.endsWith('src/main/shaders/built-in.ts')) return undefined;
    const address = JSON.stringify(pathToFileURL(built('built-in')));
    return `export async function builtInShaders() {
      const exported = Object.values(await import(/* @vite-ignore */ String(${address})));
      return exported.find(({ name }) => name === 'builtInShaders')();
    }`;
  },
};

/** Bundles the targets once, as the product is, so that they start and run at its speed. */
export async function openFuzzer() {
  const scratch = scratchFolder();
  await build({
    configFile: false,
    logLevel: 'error',
    plugins: [fromBuild],
    resolve: { alias: REFLECTION_ALIAS },
    define: { 'import.meta.url': JSON.stringify(pathToFileURL(resolve('out/main/kiln.js'))) },
    ssr: { noExternal: true },
    build: {
      ssr: 'test/fuzz/child.ts',
      outDir: scratch.path('code'),
      rolldownOptions: { output: { banner: 'const __filename = "", __dirname = "";' } },
    },
  });
  scratch.write('package.json', '{"type":"module"}');
  let runs = 0;

  async function runChild(order) {
    const cwd = scratch.path(String(runs++));
    mkdirSync(cwd);
    const child = spawn(process.execPath, [scratch.path('code/child.js'), JSON.stringify(order)], {
      cwd,
      env: { ...process.env, KILN_HOME: join(cwd, 'home') },
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    let printed = '';
    child.stderr.on('data', (text) => (printed = (printed + text).slice(-1500)));
    const [status, signal] = await once(child, 'close');
    const read = (name) => (existsSync(join(cwd, name)) ? readFileSync(join(cwd, name)) : '');
    const state = new Float64Array(new Uint8Array(read('progress') || 0).buffer);
    if (state.length === 0) throw new Error(`${order.name} did not start: ${printed}`);
    const [number, taken, slowestMs, cpuSeconds, megabytes] = state;
    const findings = String(read('findings')).split('\n').slice(0, -1).map(JSON.parse);
    if (number < order.end)
      findings.push({ number, cause: `the process ended (${signal ?? status}): ${printed}` });
    return {
      next: Math.min(number + 1, order.end),
      taken,
      slowestMs,
      cpuSeconds,
      megabytes,
      findings,
    };
  }

  async function fuzz(name, inputs, { first = 0, caps = CAPS } = {}) {
    const parts = [];
    const end = first + inputs;
    for (let at = first; at < end && parts.length < MOST_DEATHS; at = parts.at(-1).next)
      parts.push(await runChild({ name, first: at, end, caps }));
    const all = (key) => parts.map((part) => part[key]);
    const sum = (key) => all(key).reduce((total, value) => total + value);
    return {
      inputs: parts.at(-1).next - first,
      taken: sum('taken'),
      cpuSeconds: sum('cpuSeconds'),
      slowestMs: Math.max(...all('slowestMs')),
      megabytes: Math.max(...all('megabytes')),
      findings: all('findings').flat(),
    };
  }
  return { fuzz, close: scratch.remove };
}
