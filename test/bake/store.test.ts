import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';

import { afterEach, beforeEach, expect, test, vi } from 'vitest';

import { Host } from '../../src/main/host';
import { Shelf } from '../../src/main/store/shelf';
import { scratchFolder } from '../support/kiln';
import { creationOf, digestOf, sculpture, soloBakery, withNode } from '../support/live';

const disk = vi.hoisted(() => ({ writesLeft: Infinity }));
vi.mock('write-file-atomic', async (original) => {
  const { default: write } = await original();
  const full = () => Promise.reject(Object.assign(new Error('no space left'), { code: 'ENOSPC' }));
  return {
    default: Object.assign((...args) => (disk.writesLeft-- > 0 ? write(...args) : full()), write),
  };
});

let scratch;
beforeEach(() => {
  scratch = scratchFolder();
  disk.writesLeft = Infinity;
});
afterEach(() => {
  vi.restoreAllMocks();
  scratch.remove();
});

const foil = { shape: 'box', size: [1, 0.01, 1], position: [0, 2, 0], material: 'gold' };
const creation = creationOf(0.05, [...sculpture(8).shapes, foil]);

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile())
    .sort();

/** As a new process would: it shares nothing with the last but the folder. */
async function opened(what = creation, options = {}) {
  const solo = soloBakery({ cache: true, cacheDir: scratch.path('cache'), threads: 1, ...options });
  const bake = await solo.cold(structuredClone(what));
  await bake.refine();
  await solo.bakery.save();
  const { state, chunks, levels, warnings, facts } = bake;
  return {
    baked: bake.done.chunks,
    all: chunks.length,
    result: digestOf({ state, chunks, nodes: levels.nodes, warnings, facts }),
  };
}

test('an unchanged creation opens with its levels and warnings, and no thread does anything', async () => {
  const cold = await opened();
  expect(cold.result.warnings).not.toEqual([]);
  const asked = vi.spyOn(Worker.prototype, 'postMessage');
  expect(await opened()).toEqual({ ...cold, baked: 0 });
  expect(asked).not.toHaveBeenCalled();
});

test('a changed creation bakes only around the change, and gives what a cold bake gives', async () => {
  await opened();
  const files = filesIn(scratch.path('cache')).length;
  const edited = withNode(creation, 1, { radius: 0.35, material: 'clay' });
  const [warm, cold] = [await opened(edited), await opened(edited, { cache: false })];
  expect(warm.result).toEqual(cold.result);
  expect(warm.baked).toBeLessThan(cold.baked / 2);
  expect(filesIn(scratch.path('cache')).length).toBeLessThan(1.7 * files);
  expect((await opened()).baked).toBe(0);
});

const flipped = (path) => {
  const bytes = readFileSync(path);
  bytes[bytes.length >> 1] ^= 1;
  writeFileSync(path, bytes);
};

test.each([
  ['with a flipped bit', flipped],
  ['cut short', (path) => truncateSync(path, statSync(path).size - 1)],
  ['emptied', (path) => truncateSync(path)],
  ['deleted', (path) => rmSync(path)],
])('entries %s are baked again and mended', async (_name, spoil) => {
  const cold = await opened();
  const rebaked = [0, 1, 2].map(() => 0);
  for (const third of [0, 1, 2]) {
    filesIn(scratch.path('cache')).forEach((path, i) => i % 3 === third && spoil(path));
    const { result, baked } = await opened();
    expect(result).toEqual(cold.result);
    rebaked[third] = baked;
  }
  expect(rebaked.some((count) => count > 0 && count < cold.all)).toBe(true);
  expect((await opened()).baked).toBe(0);
});

test('a folder that cannot be written, or a disk that fills, fails no bake', async () => {
  const cold = await opened(creation, { cache: false });
  expect(existsSync(scratch.path('cache'))).toBe(false);
  expect(await opened(creation, { cacheDir: scratch.write('file', 'not a folder') })).toEqual(cold);
  disk.writesLeft = 10;
  expect(await opened()).toEqual(cold);
  disk.writesLeft = Infinity;
  expect(await opened()).toEqual(cold);
  expect((await opened()).baked).toBe(0);
});

test("past its cap the store drops what was used longest ago, and nobody else's files", async () => {
  const shelf = new Shelf(scratch.folder, 10_000);
  mkdirSync(scratch.path('ab'));
  const foreign = scratch.write('ab/notes.txt', 'x'.repeat(20_000));
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() });
  const keys = [];
  for (let i = 0; i < 30; i++) {
    keys.push(await shelf.write(new Uint8Array(1000).fill(i)));
    vi.setSystemTime(Date.now() + 60_000);
    await Promise.all([shelf.touch(keys[i]), shelf.read(keys[0])]);
    await shelf.trim();
    const own = filesIn(scratch.folder).filter((path) => path !== foreign);
    expect(own.reduce((sum, path) => sum + statSync(path).size, 0)).toBeLessThanOrEqual(10_000);
  }
  vi.useRealTimers();
  const kept = await Promise.all([0, 1, 15, 29].map((i) => shelf.touch(keys[i])));
  expect([...kept, existsSync(foreign)]).toEqual([true, false, false, true, true]);
});

test('an editor stores the result of its edits', async () => {
  const path = scratch.write('w.world.json', { creations: { solid: sculpture(4) } });
  const host = await Host.open(path, { watch: true });
  await host.bakery.settled();
  host.edit('Grow', [
    { op: 'set', path: ['creations', 'solid', 'shapes', 1, 'radius'], value: 0.4 },
  ]);
  await host.bakery.settled();
  await host.save();
  await host.close();
  expect(JSON.parse(scratch.kiln(['bake', path, '--json']).stdout)).toMatchObject({
    chunksBaked: 0,
    chunksReused: host.bakery.bakes.get('solid').chunks.length,
  });
});

test('`kiln bake` counts what it reused, and `--no-cache` neither reads nor writes', () => {
  scratch.write('w.world.json', { creations: { solid: sculpture(4) } });
  const counts = (...flags) => {
    const { stdout } = scratch.kiln([
      'bake',
      'w.world.json',
      '--json',
      '--cache-dir',
      'store',
      ...flags,
    ]);
    return [JSON.parse(stdout).chunksBaked, JSON.parse(stdout).chunksReused];
  };
  const [all] = counts('--no-cache');
  expect(existsSync(scratch.path('store'))).toBe(false);
  expect([counts(), counts(), counts('--no-cache')]).toEqual([
    [all, 0],
    [0, all],
    [all, 0],
  ]);
});
