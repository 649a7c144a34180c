import { execFile } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Worker } from 'node:worker_threads';

import { afterEach, beforeEach, expect, test, vi } from 'vitest';

import { Host } from '../../src/main/host';
import { MeshStore } from '../../src/main/store/mesh-store';
import { Packs } from '../../src/main/store/packs';
import { Shelf } from '../../src/main/store/shelf';
import { KILN, scratchFolder } from '../support/kiln';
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

const storeOptions = () => ({ cache: true, cacheDir: scratch.path('cache'), threads: 1 });
const bytesIn = (folder) => filesIn(folder).reduce((sum, path) => sum + statSync(path).size, 0);

/** As a new process would: it shares nothing with the last but the folder. */
async function opened(what = creation, options = {}) {
  const misses = [];
  const onMiss = ({ changes }) => misses.push(...changes);
  const solo = soloBakery({ ...storeOptions(), onMiss, ...options });
  const bake = await solo.cold(structuredClone(what));
  await bake.refine();
  await solo.bakery.save();
  const { state, chunks, levels, warnings, facts } = bake;
  return {
    baked: bake.done.chunks,
    all: chunks.length,
    misses,
    result: digestOf({ state, chunks, nodes: levels.nodes, warnings, facts }),
  };
}

test('an unchanged creation opens with its levels and warnings, and no thread does anything', async () => {
  const cold = await opened();
  expect(cold.result.warnings).not.toEqual([]);
  const asked = vi.spyOn(Worker.prototype, 'postMessage');
  expect(await opened()).toEqual({ ...cold, baked: 0, misses: [] });
  expect(asked).not.toHaveBeenCalled();
});

test('levels that are not asked for are not read, and stay stored; a damaged one is found when it is', async () => {
  const small = sculpture(2, 0.1);
  const cold = await opened(small);
  const read = vi.spyOn(Packs.prototype, 'read');
  const solo = soloBakery({ ...storeOptions(), defersLevels: true });
  await solo.cold(small);
  await solo.bakery.save();
  expect(read.mock.calls.map(([places]) => places.length)).toEqual([cold.all]);

  const asked = vi.spyOn(Worker.prototype, 'postMessage');
  expect(await opened(small, { defersLevels: true })).toEqual({ ...cold, baked: 0, misses: [] });
  expect(asked).not.toHaveBeenCalled();
  const [{ pack }] = read.mock.lastCall[0];
  flipped(solo.bakery.store.shelf.pathOf(pack));
  const mended = await opened(small, { defersLevels: true });
  expect(mended).toMatchObject({ result: cold.result, misses: [{ part: 'lost' }] });
  expect((await opened(small)).misses).toEqual([]);
});

test('a changed creation bakes only around the change, and gives what a cold bake gives', async () => {
  await opened();
  const bytes = bytesIn(scratch.path('cache'));
  const edited = withNode(creation, 1, { radius: 0.35, material: 'clay' });
  const [warm, cold] = [await opened(edited), await opened(edited, { cache: false })];
  expect(warm.result).toEqual(cold.result);
  expect(warm.baked).toBeLessThan(cold.baked / 2);
  expect(bytesIn(scratch.path('cache'))).toBeLessThan(1.7 * bytes);
  expect((await opened()).baked).toBe(0);
});

test('names, ids, folders, locks, hidden nodes and the names of materials are no part of the key', async () => {
  await opened({ ...creation, cell: 0.2 });
  const relabelled = creationOf(0.2, [
    { shape: 'sphere', radius: 9, hidden: true, material: 'lead' },
    ...creation.shapes.slice(0, -1).map((node, i) => ({ ...node, id: `n${i}`, folder: 'dabs' })),
    { ...foil, name: 'leaf', locked: true, hidden: false, material: 'brass' },
  ]);
  const [warm, cold] = [await opened(relabelled), await opened(relabelled, { cache: false })];
  expect(warm).toEqual({ ...cold, baked: 0 });
  expect(warm.result.warnings).toEqual([expect.stringContaining('"leaf" (shapes/66)')]);
  expect(warm.result.facts.palette).toEqual([null, 'brass']);
});

test('which shapes share a material is part of the key', async () => {
  const pair = (...materials) =>
    creationOf(
      0.2,
      materials.map((material, i) => ({
        shape: 'sphere',
        radius: 1,
        position: [i, 0, 0],
        material,
      })),
    );
  await opened(pair('a', 'b'));
  for (const other of [pair('a', 'a'), pair(undefined, 'a')])
    expect((await opened(other)).result).toEqual((await opened(other, { cache: false })).result);
  expect((await opened(pair('b', 'a'))).baked).toBe(0);
});

test('an edit that comes with a renamed material still bakes only around itself', async () => {
  const inMaterial = (material) =>
    creationOf(
      0.1,
      creation.shapes.map((n) => ({ ...n, material })),
    );
  await opened(inMaterial('clay'));
  const edited = withNode(inMaterial('loam'), 1, { radius: 0.35, name: 'first' });
  const [warm, cold] = [await opened(edited), await opened(edited, { cache: false })];
  expect(warm.result).toEqual(cold.result);
  expect(warm.baked).toBeLessThan(cold.baked);
  expect(warm.misses).toEqual([
    { part: 'shapes', detail: 'sphere "first" (shapes/1) changed or came' },
  ]);
});

test('a miss says which part of the key changed', async () => {
  const small = sculpture(2, 0.2);
  const why = async (what, options) => (await opened(what, options)).misses.map((m) => m.detail);
  expect(await why(small)).toEqual(['nothing is stored under its name']);
  expect(await why({ ...small, cell: 0.3 })).toEqual(['the cell changed from 0.2 to 0.3']);
  const bounds = { min: [-1, -1, -1], max: [1, 1, 1] };
  expect(await why({ ...small, bounds })).toEqual(['its "bounds" changed']);
  expect(await why(small)).toEqual([]);
  expect(await why({ ...small, shapes: small.shapes.slice(0, 3) })).toEqual(['2 nodes went']);
  const [slab, a, b] = small.shapes;
  const swapped = { ...small, shapes: [slab, b, a] };
  expect(await why(swapped)).toEqual(['the order of its nodes changed']);

  const store = new MeshStore(storeOptions());
  expect(await store.load('solid', swapped, 'gpu')).toBeUndefined();
  expect(store.misses.get('solid').changes).toEqual([
    { part: 'sampler', detail: 'the sampler changed from cpu to gpu' },
  ]);
});

test('every stored array has a buffer of its own, so sending one to a thread copies no other', async () => {
  const small = sculpture(2, 0.1);
  await opened(small);
  const { table } = await new MeshStore(storeOptions()).load('solid', small);
  const arrays = table.chunks.flatMap(Object.values).filter(ArrayBuffer.isView);
  expect(arrays.length).toBeGreaterThan(0);
  expect(arrays.filter((array) => array.buffer.byteLength !== array.byteLength)).toEqual([]);
});

test('stores that share a folder and evict from each other give only right meshes', async () => {
  const versions = [0.3, 0.35, 0.4].map((radius) => withNode(sculpture(2, 0.1), 1, { radius }));
  const cold = [];
  for (const version of versions) cold.push((await opened(version)).result);
  const cacheSize = (0.6 * bytesIn(scratch.path('cache'))) / 1e6;
  const options = { cacheDir: scratch.path('small'), cacheSize };
  const lane = async (first) => {
    const solo = soloBakery({ ...storeOptions(), ...options, cacheMemory: 0 });
    for (let i = first; i < first + 6; i++) {
      const bake = await solo.cold(structuredClone(versions[i % 3]));
      await bake.refine();
      expect(digestOf([bake.chunks, bake.levels.nodes])).toEqual([
        cold[i % 3].chunks,
        cold[i % 3].nodes,
      ]);
      await solo.bakery.save();
    }
  };
  await Promise.all([lane(0), lane(1)]);
  await opened(withNode(versions[0], 1, { radius: 0.2 }), options);
  expect(bytesIn(scratch.path('small'))).toBeGreaterThan(0);
  expect(bytesIn(scratch.path('small'))).toBeLessThanOrEqual(1e6 * cacheSize);
});

test('two processes fill one store at once, and a third bakes nothing', async () => {
  const world = scratch.write('w.world.json', { creations: { solid: sculpture(2, 0.1) } });
  const baked = async () => {
    const flags = ['--json', '--threads', '1', '--cache-dir', scratch.path('store')];
    const { stdout } = await promisify(execFile)(process.execPath, [KILN, 'bake', world, ...flags]);
    return JSON.parse(stdout);
  };
  const [first, second] = await Promise.all([baked(), baked()]);
  expect(second.levels).toEqual(first.levels);
  expect(await baked()).toMatchObject({ chunksBaked: 0, misses: [], levels: first.levels });
});

test("another version's files are passed over, and are the first to go", async () => {
  mkdirSync(scratch.path('cache/meshes/ab'), { recursive: true });
  const old = scratch.write(`cache/meshes/ab/${'ab'.repeat(20)}.mesh`, new Uint8Array(990_000));
  utimesSync(old, 1, 1);
  await opened(sculpture(2, 0.1), { cacheSize: 1 });
  expect(existsSync(old)).toBe(false);
  expect((await opened(sculpture(2, 0.1), { cacheSize: 1 })).baked).toBe(0);
});

test('a bake that is larger than the store drives nothing out', async () => {
  const options = { cacheSize: 0.2 };
  await opened(sculpture(1, 0.2), options);
  expect((await opened(sculpture(3), options)).misses.at(-1).part).toBe('size');
  expect((await opened(sculpture(1, 0.2), options)).baked).toBe(0);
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
  const cold = { ...(await opened(creation, { cache: false })), misses: expect.anything() };
  expect(existsSync(scratch.path('cache'))).toBe(false);
  expect(await opened(creation, { cacheDir: scratch.write('file', 'not a folder') })).toEqual(cold);
  disk.writesLeft = 3;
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
