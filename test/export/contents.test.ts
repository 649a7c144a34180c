import { linkSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';

import { afterAll, describe, expect, test } from 'vitest';

import { runCommands } from '../../src/main/commands/run';
import { Host } from '../../src/main/host';
import { exportSchema } from '../../src/shared/document/export-schema';
import { readWorld } from '../../src/shared/document/read';
import { choicesFor, optionsOf } from '../../src/renderer/tools/forms/export-choices';
import { exporterIn, validGlb } from '../support/exporting';
import { oneCreation, readStl, scratchFolder } from '../support/kiln';
import { measure } from '../support/measure';
import { binaryStl, boxFacets } from '../support/mesh-files';

const scratch = scratchFolder();
afterAll(scratch.remove);
const exported = exporterIn(scratch);

const cube = (side, rest) => ({
  cell: 0.1,
  shapes: [{ shape: 'box', size: [side, side, side], ...rest }],
});
const stlAt = (name) => measure(readStl(scratch.read(name)));
const METRES = { units: 'm', up: 'y' };

const WORLD = {
  creations: { cube: cube(1), spare: cube(2) },
  placements: [
    { id: 1, creation: 'cube', position: [10, 0, 0], properties: { secret: true } },
    { id: 2, creation: 'cube', name: 'arm', parent: 1, position: [0.5, 0.5, 0] },
    { id: 3, creation: 'cube', name: 'hand', parent: 2, position: [0, 5, 0] },
  ],
};

test('a selection takes its children along, and stays where it is', async () => {
  await exported(WORLD, 'a.stl', { ...METRES, select: ['arm'] });
  expect(stlAt('a.stl')).toMatchObject({ shells: 2, min: [10, 0, -0.5], max: [11, 6, 0.5] });
  await exported(WORLD, 'a.glb', { select: [3] });
  const nodes = (await validGlb(scratch.read('a.glb'))).listNodes();
  const facts = (node) => [node.getName(), node.getWorldTranslation(), node.getExtras()];
  expect(nodes.filter((node) => node.getMesh()).map(facts)).toEqual([['hand', [10.5, 5.5, 0], {}]]);
  await expect(exported(WORLD, 'a.stl', { select: ['hnad'] })).rejects.toThrow(
    'Did you mean "hand"?',
  );
});

describe('a mesh from a file', () => {
  const facets = boxFacets([0, 0, 0], [500, 500, 500]);
  const from = (file, keys) => oneCreation(0.1, { shape: 'mesh', file, ...keys });

  test('is never written over, under any of its names', async () => {
    const bytes = readFileSync(scratch.write('source.stl', binaryStl(facets)));
    linkSync(scratch.path('source.stl'), scratch.path('alias.stl'));
    for (const name of ['source.stl', 'alias.stl'])
      await expect(exported(from('source.stl'), name)).rejects.toThrow('is made from this file');
    expect(scratch.read('source.stl')).toEqual(bytes);
  });

  test('in the wrong unit is refused by name', async () => {
    scratch.write('vast.stl', binaryStl(facets));
    await expect(exported(from('vast.stl', { units: 'm', scale: 10 }), 'a.stl')).rejects.toThrow(
      /"vast.stl": it is 500 m across.*"units"/,
    );
  });

  test('that is unbaked and open gets a warning for a printer alone', async () => {
    scratch.write('closed.stl', binaryStl(facets));
    scratch.write('open.stl', binaryStl(facets.slice(1)));
    const warnings = async (file, name) =>
      (await exported(from(file, { bake: false }), name)).warnings;
    expect(await warnings('open.stl', 'a.3mf')).toEqual([expect.stringContaining('is open')]);
    expect(await warnings('open.stl', 'a.glb')).toEqual([]);
    expect(await warnings('closed.stl', 'a.stl')).toEqual([]);
  });
});

describe('fusing', () => {
  test('names the placement whose cell makes the rest far finer', async () => {
    const placements = [{ creation: 'cube' }, { id: 9, creation: 'cube', scale: 0.25 }];
    const world = { creations: { cube: cube(0.5) }, placements };
    expect((await exported(world, 'a.stl', { fuse: true })).warnings).toEqual([
      expect.stringContaining('at 0.025 m, the cell of placement 9'),
    ]);
  });

  test('makes one solid of what overlaps, and leaves the rest a copy', async () => {
    await exported(WORLD, 'a.stl', { ...METRES, fuse: true });
    expect(stlAt('a.stl')).toMatchObject({
      faults: [],
      shells: 2,
      volume: expect.closeTo(2.75, 4),
    });
    await exported(WORLD, 'a.glb', { fuse: true });
    const root = await validGlb(scratch.read('a.glb'));
    expect(root.listMeshes().map((mesh) => mesh.getName())).toEqual(['cube fused', 'cube']);
    expect(
      root
        .listNodes()
        .find((node) => node.getName() === 'cube')
        .getExtras(),
    ).toEqual({ secret: true });
  });

  test("keeps each copy's cuts to itself, its colour, its bounds, its shear and its bake groups", async () => {
    const bar = { shape: 'box', size: [0.5, 0.5, 9], blend: 'subtract' };
    const lid = { shape: 'box', size: [1, 1, 1], position: [0, 1, 0], bake: {} };
    const world = {
      creations: {
        tube: { cell: 0.1, shapes: [...cube(1).shapes, bar, lid] },
        slab: {
          cell: 0.1,
          shapes: [{ shape: 'plane' }],
          bounds: { min: [-1, -1, -1], max: [1, 1, 1] },
        },
      },
      placements: [
        { id: 1, creation: 'slab', position: [0, 0.5, -1.5] },
        { id: 2, creation: 'tube', color: '#ff0000' },
        { id: 3, creation: 'slab', position: [9, 0, 0], scale: [2, 1, 1] },
        {
          id: 4,
          creation: 'slab',
          parent: 3,
          position: [0, -0.5, 0],
          rotation: [0, 45, 0],
          scale: 0.5,
        },
        {
          id: 5,
          creation: 'slab',
          parent: 3,
          position: [0, -0.9, 0],
          rotation: [0, 45, 0],
          scale: 0.5,
        },
      ],
    };
    await exported(world, 'a.stl', { ...METRES, fuse: true });
    const volume = expect.closeTo(4 + 1.75 + 8 + 2 * 0.4, 2);
    expect(stlAt('a.stl')).toMatchObject({ faults: [], shells: 2, genus: 0, volume });
    await exported(world, 'a.glb', { fuse: true });
    const materials = (await validGlb(scratch.read('a.glb'))).listMaterials();
    expect(materials.map((material) => material.getName())).toEqual(['default', 'default #ff0000']);
  });
});

test('a mesh from a file is painted and fused, and an unbaked one stays as it is', async () => {
  await exported({ creations: { cube: cube(1) } }, 'cube.stl');
  const mesh = { shape: 'mesh', file: 'cube.stl' };
  const paint = { shape: 'plane', blend: 'paint', material: 'red' };
  const shapes = [mesh, paint, { ...mesh, position: [0, 3, 0], bake: false }];
  const world = {
    materials: { red: {} },
    creations: { pair: { cell: 0.1, shapes } },
    placements: [0, 0.5].map((x) => ({ creation: 'pair', position: [x, 0.2 * x, 0.2 * x] })),
  };
  const report = await exported(world, 'a.stl', { ...METRES, fuse: true, triangles: 124 });
  expect(report).toMatchObject({ triangles: 124, warnings: [] });
  const volume = expect.closeTo(2 + 2 - 0.5 * 0.81, 1);
  expect(stlAt('a.stl')).toMatchObject({ faults: [], shells: 3, volume });
});

describe('a file for each creation', () => {
  const inFolder = (name) => (
    mkdirSync(scratch.path(name)),
    () => readdirSync(scratch.path(name)).sort()
  );

  test('has a safe name of its own, and passes over an unfinished one that is not placed', async () => {
    const listed = inFolder('kit');
    const names = ['../up', 'Cube', 'cube', 'a: b?', 'ö'.repeat(300)];
    const creations = {
      ...Object.fromEntries(names.map((name) => [name, cube(1)])),
      todo: { shapes: [] },
    };
    const placements = [{ creation: 'cube', position: [5, 0, 0] }];
    const { warnings } = await exported({ creations, placements }, 'kit/k.stl', { each: true });
    expect(listed()).toEqual(
      ['k-_up.stl', 'k-a__b_.stl', 'k-cube-2.stl', 'k-cube.stl', `k-${'ö'.repeat(48)}.stl`].sort(),
    );
    expect(stlAt('kit/k-cube.stl').max).toEqual([500, 500, 500]);
    expect(warnings).toEqual([expect.stringMatching(/"todo".*is left out/)]);
  });

  test('is not written, nor an old one replaced, if a later one is refused', async () => {
    const listed = inFolder('none');
    writeFileSync(scratch.path('none/k-good.obj'), 'old');
    const creations = { good: cube(1), bad: { shapes: [{ shape: 'plane' }] } };
    await expect(exported({ creations }, 'none/k.obj', { each: true })).rejects.toThrow(
      /"bad".*unbounded/,
    );
    mkdirSync(scratch.path('none/k.mtl'));
    await expect(exported(WORLD, 'none/k.obj')).rejects.toThrow(/k\.mtl: cannot be written/);
    expect([listed(), String(scratch.read('none/k-good.obj'))]).toEqual([
      ['k-good.obj', 'k.mtl'],
      'old',
    ]);
  });
});

describe('remembered settings', () => {
  test('hold for their format, and an option overrides them', async () => {
    const world = { ...WORLD, export: { stl: { units: 'M', raw: true, fuse: true } } };
    const reportOf = (name, options) => exported(world, name, options);
    expect((await reportOf('a.stl')).settings).toEqual({ units: 'm', raw: true, fuse: true });
    expect(stlAt('a.stl')).toMatchObject({ shells: 2, triangles: 2 * 100 * 15.5 });
    expect(await reportOf('a.stl', { fuse: false, error: 0.01 })).toMatchObject({
      units: 'm',
      triangles: 36,
    });
    expect(await reportOf('a.3mf')).toMatchObject({ units: 'mm', triangles: 12 });
  });

  test.each([
    [{ export: { stl: { uvs: 'texture' } } }, /\/export\/stl.*unknown key "uvs"/],
    [{ export: { glb: { raw: true, error: 1 } } }, /\/export\/glb: choose one way/],
    [{ empties: { a: { parent: 9 } } }, /\/empties\/a\/parent: no placement has the id 9/],
  ])('%j is refused with its place', (keys, message) => {
    expect(() => readWorld('w', JSON.stringify({ kiln: 1, ...WORLD, ...keys }))).toThrow(message);
  });

  test('--remember writes them into the file, and leaves its comments', () => {
    const text = `// Mine\n${JSON.stringify({ kiln: 1, ...WORLD })}\n`;
    scratch.write('kept.json', text);
    const flags = ['--units', 'm', '--fuse', '--select', '1,2', '--select', 'hand', '--remember'];
    expect(scratch.kiln(['export', 'kept.json', '-o', 'k.3mf', ...flags])).toMatchObject({
      status: 0,
      stderr: '',
    });
    const kept = String(scratch.read('kept.json'));
    expect(kept.startsWith(text.slice(0, -2))).toBe(true);
    expect(readWorld('kept', kept).export).toEqual({
      format: '3mf',
      '3mf': { units: 'm', fuse: true },
    });
    const { stdout } = scratch.kiln(['export', 'kept.json', '-o', 'k.3mf', '--no-fuse', '--json']);
    expect(JSON.parse(stdout)).toMatchObject({ units: 'm', triangles: 12, placements: 3 });
  });
});

test('a host exports its selection and what is not placed, and keeps what the dialog chose', async () => {
  const empties = { grip: { parent: 3 }, start: {} };
  const host = await Host.open(scratch.write('host.json', { ...WORLD, empties }), {
    threads: 1,
    cache: false,
  });
  const run = async (text) => (await runCommands(text, { host, strict: false })).at(-1);
  const stl = (options) =>
    run(`world.export '${scratch.path('h.stl')}' ${JSON.stringify(options)}`);
  expect((await stl({ select: true })).text).toContain('no visible placement is selected');
  await run('world.select 3');
  await stl({ ...METRES, select: true });
  expect(stlAt('h.stl')).toMatchObject({ shells: 1, min: [10, 5, -0.5] });

  const chosen = { ...choicesFor({}, 'stl'), units: 'm', detail: 'error', error: 0.001 };
  await stl(optionsOf({ ...chosen, contents: { creation: 'spare' } }));
  expect(stlAt('h.stl').volume).toBeCloseTo(8, 6);
  const remembered = host.edited.written.export;
  expect(remembered).toEqual({ format: 'stl', stl: { units: 'm', error: 0.001 } });
  expect(choicesFor(exportSchema.parse(remembered), 'stl')).toEqual(chosen);

  expect((await run('world.set /empties/start parent 9')).text).toContain(
    'no placement has the id 9',
  );
  await run('world.remove 2');
  expect(host.edited.written.empties).toEqual({ start: {} });
  await host.close('discard');
});
