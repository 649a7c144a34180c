import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

import { afterAll, expect, test } from 'vitest';

import { dawnDevice } from '../../src/cli/dawn';
import * as library from '../../src/library';
import { validGlb } from '../support/exporting';
import { oneCreation, readStl, scratchFolder } from '../support/kiln';

const { createWorld, openWorld, Refusal } = library;
const scratch = scratchFolder();
afterAll(scratch.remove);

const OPTIONS = { threads: 1, cache: false, folder: scratch.folder };
const block = (size) => ({ kiln: 1, ...oneCreation(0.1, { shape: 'box', size }) });

function volumeOf({ positions, indices }) {
  let volume = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((k) => positions.subarray(3 * indices[i + k]));
    for (const [x, y, z] of ['012', '120', '201'])
      volume += (a[x] * (b[y] * c[z] - b[z] * c[y])) / 6;
  }
  return volume;
}

function node(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: scratch.folder,
    encoding: 'utf8',
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return stdout;
}

test('the names that the package promises', () => {
  expect(Object.keys(library).sort()).toEqual(['Refusal', 'createWorld', 'openWorld']);
  expect(readdirSync('examples').sort()).toEqual(['arch.js', 'gpu-scene.js', 'spacers.js']);
});

test('a world in code bakes, answers and exports, whatever becomes of its document', async () => {
  const document = block([1, 2, 3]);
  const world = createWorld(document, OPTIONS);
  document.creations.solid.shapes[0].size[0] = 9;
  world.document.creations.solid.shapes.pop();
  expect(world.document).toEqual(block([1, 2, 3]));

  const [first, , second, solids] = await Promise.all([
    world.bake(),
    world.export(scratch.path('block.stl'), { fuse: true }),
    world.bake(),
    world.query(),
  ]);
  first.meshes[0].positions.fill(0);
  expect(volumeOf(second.meshes[0])).toBeCloseTo(6, 3);
  expect(volumeOf(readStl(scratch.read('block.stl'))) / 1e9).toBeCloseTo(6, 3);
  expect(solids.sample([0, 3, 0])).toMatchObject({
    distance: 2,
    gradient: [0, 1, 0],
    placement: 1,
  });
  const hit = solids.cast([4, 0, 0], [-2, 0, 0], { radius: 1 });
  expect(hit.distance).toBeCloseTo(2.5, 3);
  expect(hit.position[0]).toBeCloseTo(0.5, 3);
  expect(solids.cast([4, 0, 0], [-1, 0, 0], { length: 3 })).toBeUndefined();
  expect([0.49, 0.51].map((radius) => solids.overlaps([1, 0, 0], radius))).toEqual([false, true]);
});

test("a world's files lie in its folder, and an export never replaces one", async () => {
  await createWorld(block([1, 1, 1]), OPTIONS).export(scratch.path('cube.stl'));
  const document = { kiln: 1, ...oneCreation(0.1, { shape: 'mesh', file: 'cube.stl' }) };
  const opened = await openWorld(scratch.write('cube.world.json', document), { threads: 1 });
  expect(volumeOf((await opened.bake()).meshes[0])).toBeCloseTo(1, 1);
  await expect(createWorld(document, OPTIONS).export(scratch.path('cube.stl'))).rejects.toThrow(
    'is made from this file',
  );
  const outside = { kiln: 1, ...oneCreation(0.1, { shape: 'mesh', file: '../cube.stl' }) };
  const within = { ...OPTIONS, folder: scratch.path('inner') };
  await expect(createWorld(outside, within).bake()).rejects.toThrow('outside');
});

test('bad input is a refusal that says where', async () => {
  const world = createWorld(block([1, 1, 1]), OPTIONS);
  const solids = await world.query();
  const looped = block([1, 1, 1]);
  looped.creations.solid.shapes.push(looped.creations.solid);
  for (const [attempt, cause] of [
    [() => createWorld(block([1, -1, 1])), /^\/creations\/solid\/shapes\/0\/size\/1: /],
    [() => createWorld(block([1, NaN, 1])), /NaN/],
    [() => createWorld(looped), /nested/],
    [() => createWorld(), /undefined/],
    [() => createWorld(block([1, 1, 1]), { thread: 1 }), /"threads"/],
    [() => openWorld(scratch.write('bad.world.json', '{\n"kiln": 1,,')), /bad\.world\.json:2:/],
    [() => createWorld({ kiln: 1, ...oneCreation(0.1, { shape: 'plane' }) }).bake(), /bound/],
    [() => world.export(scratch.path('a.fbx')), /\.glb/],
    [() => world.export(scratch.path('a.glb'), { units: 'ft' }), /^options\.units/],
    [() => solids.sample([0, 0]), /^point/],
    [() => solids.cast([0, 0, 0], [0, 0, 0]), /zero/],
    [() => solids.overlaps([0, 0, 0], -1), /^radius/],
  ]) {
    const error = await (async () => attempt())().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Refusal);
    expect(error.message).toMatch(cause);
  }
});

test('the examples run on the built package, and end by themselves', async () => {
  // As a program given on the command line, whose flag the bake's threads must not inherit.
  const arch = `await import(${JSON.stringify(pathToFileURL('examples/arch.js'))})`;
  expect(node('--input-type=module', '-e', arch)).toMatch(
    /^arch: \d+ triangles\nheadroom: 2\.50 m\n.* 0\.9 m passes\n.* 1\.1 m is stuck\n/,
  );
  expect((await validGlb(scratch.read('arches.glb'))).listMeshes()).toHaveLength(1);

  expect(node(resolve('examples/spacers.js'))).toMatch(/4x0 is refused:\n.*shapes\/0\/height/);
  const ring = Math.PI * (3.5 ** 2 - 1.5 ** 2) * 5;
  expect(volumeOf(readStl(scratch.read('spacer-3x5.stl'))) / ring).toBeCloseTo(1, 2);

  const { instanceCounts } = await import('../../examples/gpu-scene.js');
  const device = await dawnDevice();
  expect(await instanceCounts(device).finally(() => device.destroy())).toEqual([1, 0, 1, 0]);
  expect(readFileSync('out/library/gpu-scene.js', 'utf8')).not.toMatch(/^import |\brequire\(/m);
});

test('kiln schema prints the schema that the package exports', () => {
  expect(scratch.kiln(['schema']).stdout).toBe(readFileSync('resources/world.schema.json', 'utf8'));
});
