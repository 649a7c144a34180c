import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

import { NodeIO } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';
import { afterAll, describe, expect, test } from 'vitest';

import { validGlb } from '../support/exporting';
import { oneCreation, readStl, scratchFolder } from '../support/kiln';
import { measure } from '../support/measure';

const scratch = scratchFolder();
afterAll(scratch.remove);

function exported(world, name, ...flags) {
  const path = typeof world === 'string' ? world : scratch.write('w.world.json', world);
  expect(scratch.kiln(['export', path, '-o', name, ...flags])).toMatchObject({
    status: 0,
    stderr: '',
  });
  return scratch.read(name);
}

const near = (values, digits = 3) => values.map((value) => expect.closeTo(value, digits));
const brick = { shape: 'box', size: [1, 2, 3], position: [0.5, 1, 1.5] };

const YARD = {
  materials: { red: { color: '#ff0000', roughness: 0.25, metallic: 1 }, unused: {} },
  creations: {
    brick: { cell: 0.25, shapes: [brick] },
    'a "ball" <b>': {
      cell: 0.1,
      shapes: [
        { shape: 'sphere', radius: 0.5, material: 'red' },
        { ...brick, scale: 0.3 },
      ],
    },
    unplaced: { shapes: [{ shape: 'plane' }] },
  },
  placements: [
    { id: 0, creation: 'brick', name: 'first' },
    { id: 1, creation: 'brick', scale: [-1, 1, 1] },
    { id: 2, creation: 'brick', position: [10, 0, 0], scale: [2, 1, 1] },
    { id: 3, creation: 'brick', parent: 2, position: [0, 5, 0], rotation: [10, 20, 30] },
    { id: 4, creation: 'a "ball" <b>', position: [0, 9, 0] },
    { id: 5, creation: 'brick', hidden: true, position: [99, 0, 0] },
  ],
};

describe('STL', () => {
  test('is in millimetres with Z up, unless told otherwise', () => {
    const world = oneCreation(0.25, brick);
    expect(measure(readStl(exported(world, 'a.stl')))).toMatchObject({
      faults: [],
      min: near([0, -3000, 0], 2),
      max: near([1000, 0, 2000], 2),
    });
    expect(measure(readStl(exported(world, 'a.STL', '--units', 'm', '--up', 'Y')))).toMatchObject({
      volume: expect.closeTo(6, 4),
      max: near([1, 2, 3]),
    });
  });

  test('has every visible copy, mirrored ones outward, and keeps copies that touch apart', () => {
    const placements = YARD.placements.filter(({ creation }) => creation === 'brick');
    const mesh = measure(readStl(exported({ ...YARD, placements }, 'a.stl', '--units', 'm')));
    expect(mesh).toMatchObject({ faults: [], shells: 4, genus: 0, volume: expect.closeTo(36, 3) });
  });

  test('--creation writes one creation in its own frame, and --raw shows the lattice of --cell', () => {
    const mesh = measure(
      readStl(
        exported(
          YARD,
          'a.stl',
          '--creation',
          'brick',
          '--cell',
          '0.5',
          '--raw',
          '--units',
          'm',
          '--up',
          'y',
        ),
      ),
    );
    expect(mesh).toMatchObject({ shells: 1, max: near([1, 2, 3]), triangles: (2 * 22) / 0.25 });
  });
});

describe('GLB', () => {
  test('copies are nodes that share a mesh, with names, hierarchy and materials', async () => {
    const root = await validGlb(exported(YARD, 'a.glb'));
    const nodes = root.listNodes();
    expect(nodes.map((node) => node.getName())).toEqual([
      'first',
      'brick',
      'brick',
      'brick',
      'a "ball" <b>',
    ]);
    expect(root.listMeshes()).toHaveLength(2);
    expect(nodes[3].getWorldTranslation()).toEqual([10, 5, 0]);
    expect(nodes[3].getRotation()).toEqual(near([0.0381, 0.1893, 0.2393, 0.9515]));

    const [plain, red] = nodes[4]
      .getMesh()
      .listPrimitives()
      .map((primitive) => primitive.getMaterial());
    expect([plain.getName(), red.getName()]).toEqual(['default', 'red']);
    expect([red.getBaseColorFactor(), red.getRoughnessFactor(), red.getMetallicFactor()]).toEqual([
      [1, 0, 0, 1],
      0.25,
      1,
    ]);
  });

  test("a mesh's primitives together are watertight", async () => {
    const root = await validGlb(
      exported(YARD, 'a.glb', '--creation', 'a "ball" <b>', '--units', 'mm', '--up', 'z'),
    );
    const corners = root
      .listMeshes()[0]
      .listPrimitives()
      .flatMap((primitive) =>
        [...primitive.getIndices().getArray()].flatMap((vertex) =>
          primitive.getAttribute('POSITION').getElement(vertex, []),
        ),
      );
    const indices = Array.from({ length: corners.length / 3 }, (_, i) => i);
    expect(measure({ positions: corners, indices })).toMatchObject({ faults: [], genus: 0 });
    expect(root.listNodes().at(-1).getWorldMatrix().slice(4, 7)).toEqual(near([0, 0, 1000]));
  });

  test('the sample world exports with no warning, and the validator finds no fault', async () => {
    const root = await validGlb(
      exported(resolve('resources/worlds/pottery-yard.world.json'), 'yard.glb'),
    );
    expect(root.listMeshes().length).toBeGreaterThanOrEqual(12);
  });
});

test('the same world gives the same bytes on any number of threads', () => {
  const dabs = Array.from({ length: 40 }, (_, i) => ({
    shape: 'sphere',
    radius: 0.3,
    smooth: 0.1,
    position: [Math.sin(i), i / 20, Math.cos(3 * i)],
  }));
  const world = {
    creations: { dabs: { cell: 0.02, shapes: dabs }, brick: { cell: 0.03, shapes: [brick] } },
  };
  const [one, ...more] = ['1', '2', '5'].map((threads) =>
    exported(world, 'a.glb', '--threads', threads, '--no-cache', '--sampler', 'cpu'),
  );
  expect(more.map((bytes) => bytes.equals(one))).toEqual([true, true]);
});

test('a byte-order mark reads like none', () => {
  const text = JSON.stringify({ kiln: 1, ...oneCreation(0.25, brick) });
  expect(exported(scratch.write('bom.json', `\uFEFF${text}`), 'a.stl')).toEqual(
    exported(scratch.write('clean.json', text), 'b.stl'),
  );
});

test('a thin feature beside a solid one is exported with a warning that names it', () => {
  const world = oneCreation(0.25, brick, {
    shape: 'box',
    size: [2, 0.01, 2],
    position: [5, 0.2, 0],
    name: 'lid',
  });
  const { status, stderr } = scratch.kiln([
    'export',
    scratch.write('w.json', world),
    '-o',
    'a.stl',
  ]);
  expect(status).toBe(0);
  expect(stderr).toMatch(
    /^warning: .*creation "solid": box "lid" \(shapes\/1\) .* too thin .* 0\.01 m near .* lower "cell" to 0\.005\.\n$/,
  );
});

const ball = (radius, rest) => ({ shape: 'sphere', radius, ...rest });
const lattice = (spacing, count) => ({
  modifiers: [{ op: 'repeat', spacing: [spacing, spacing, spacing], count: [count, count, count] }],
});

test.each([
  [
    'nothing left',
    oneCreation(0.1, ball(1), ball(2, { blend: 'subtract' })),
    /creation "solid": the result is empty.*cuts/,
  ],
  [
    'nothing but a thin plate',
    oneCreation(0.25, { shape: 'box', size: [2, 0.01, 2] }),
    /empty: box \(shapes\/0\) .* too thin/,
  ],
  ['nothing placed', { ...YARD, placements: [] }, /empty, as no creation has a visible placement/],
  ['a plane', oneCreation(0.1, { shape: 'plane' }), /unbounded.*Intersect it.*"bounds"/],
  [
    'a cell beyond the lattice',
    oneCreation(1e-6, ball(100)),
    /cell of 0.000001 m is too fine.*Raise "cell" to 0.12/,
  ],
  [
    'a cell beyond memory',
    oneCreation(0.005, ball(100)),
    /cell of 0.005 m would make about [\d,]+ million triangles.*Raise "cell" to 0\.\d+/,
  ],
  ['a billion copies', oneCreation(0.02, ball(0.3, lattice(1, 1000))), /million triangles/],
  [
    'a billion copies in one place',
    oneCreation(0.1, ball(1, lattice(1e-4, 1000))),
    /too many shapes and copies overlap/,
  ],
  [
    'too many copies for an STL',
    { ...oneCreation(0.05, ball(1)), placements: new Array(3000).fill({ creation: 'solid' }) },
    /Export a \.glb/,
  ],
  ['UTF-16', Buffer.from('\uFEFF{"kiln": 1}', 'utf16le'), /not UTF-8 text/],
])('%s is refused with the cause and the remedy, and leaves no file', (_name, world, message) => {
  scratch.write('refused.json', world);
  const { status, stdout, stderr } = scratch.kiln(['export', 'refused.json', '-o', 'refused.stl']);
  expect([status, stdout, existsSync(scratch.path('refused.stl'))]).toEqual([1, '', false]);
  expect(stderr).toMatch(/^refused\.json: [^\n]*\n$/);
  expect(stderr).toMatch(message);
});

test("a recoloured copy has its colour in a GLB, and shares the original's vertices", async () => {
  const copies = [undefined, '#00ff00', '#00ff00'].map((color, id) => ({
    id,
    creation: 'solid',
    color,
  }));
  const world = {
    ...oneCreation(0.25, { ...brick, material: 'red' }),
    materials: YARD.materials,
    placements: copies,
  };
  const bytes = new Uint8Array(exported(world, 'copies.glb'));
  expect((await validateBytes(bytes)).issues.numErrors).toBe(0);
  const nodes = (await new NodeIO().readBinary(bytes)).getRoot().listNodes();
  const [plain, green, again] = nodes.map((node) => node.getMesh().listPrimitives()[0]);
  expect([plain, green].map((part) => part.getMaterial().getBaseColorFactor())).toEqual([
    [1, 0, 0, 1],
    [0, 1, 0, 1],
  ]);
  expect(green.getMaterial().getRoughnessFactor()).toBe(0.25);
  expect(again).toBe(green);
  expect(green.getAttribute('POSITION')).toBe(plain.getAttribute('POSITION'));
});
