import { afterAll, expect, test } from 'vitest';

import { runCommands } from '../../src/main/commands/run';
import { Host } from '../../src/main/host';
import { oneCreation, scratchFolder } from '../support/kiln';
import { binaryStl, boxFacets } from '../support/mesh-files';

const scratch = scratchFolder();
afterAll(scratch.remove);

async function results(world, text) {
  const host = await Host.open(scratch.write('w.world.json', world), { threads: 1, cache: false });
  return runCommands(text, { host, strict: true, viewless: true }).finally(() => host.close());
}

const box = (size, keys) => ({ shape: 'box', size, ...keys });

const SHELF = {
  creations: {
    shelf: {
      cell: 0.1,
      shapes: [
        {
          shapes: [box([1, 0.3, 1], { name: 'board' })],
          name: 'top',
          position: [0, 3, 0],
          bake: { cell: 0.05 },
        },
        box([1, 1, 1]),
        box([1, 0.02, 1], { position: [0, 1.5, 0], name: 'foil' }),
      ],
    },
  },
  placements: [{ id: 7, creation: 'shelf', position: [10, 0, 0], scale: 0.5 }],
};

test("findings name the file's own nodes in each solid, and walls are held at the placement's scale", async () => {
  const [plain, print, strict] = await results(
    SHELF,
    'world.audit; world.audit {"minWall": 0.2}; world.audit {"strict": true}',
  );
  const foil = { kind: 'thin-for-cell', group: null, node: '/creations/shelf/shapes/2' };
  expect(plain.data).toMatchObject({
    passed: true,
    errors: 0,
    solids: [{ cell: 0.1 }, { group: 'top', cell: 0.05 }],
  });
  expect(plain.data.findings[0]).toMatchObject({
    ...foil,
    severity: 'warning',
    measure: expect.closeTo(0.02, 3),
  });
  expect(plain.text).toContain('box "foil" (shapes/2) has a part that is too thin');

  const errors = print.data.findings.filter(({ severity }) => severity === 'error');
  expect(errors).toMatchObject([
    foil,
    {
      kind: 'thin-wall',
      group: 'top',
      node: '/creations/shelf/shapes/0/shapes/0',
      measure: expect.closeTo(0.3, 3),
    },
    { kind: 'island', group: 'top', measure: expect.closeTo(0.3, 3) },
  ]);
  const { position, inWorld } = errors[1];
  expect(inWorld).toMatchObject({
    placement: 7,
    position: position.map((x, i) => expect.closeTo(x / 2 + (i === 0 ? 10 : 0), 6)),
  });
  expect(print.text).toContain('a wall of 0.15 m, under the 0.2 m asked for');
  expect([print.ok, print.data.passed, strict.ok]).toEqual([true, false, false]);
});

test('for printing, a bake group is an island unless it touches the rest, or one that does', async () => {
  const part = (name, position, size = [0.4, 0.4, 0.4]) => box(size, { name, position, bake: {} });
  const world = oneCreation(
    0.1,
    box([2, 2, 2]),
    box([0.8, 1.6, 0.8], { position: [0.5, 0.7, 0.5], blend: 'subtract' }),
    part('flush', [0, -1.2, 0]),
    part('chained', [0.1, -1.5, 0.1]),
    part('buried', [-0.5, -0.5, -0.5]),
    part('afloat in the pit', [0.5, 0.5, 0.5]),
  );
  const [{ data }] = await results(world, 'world.audit {"print": true}');
  expect(data.findings).toMatchObject([{ kind: 'island', group: 'afloat in the pit' }]);
});

test('an unbaked mesh is held against itself, and fails only for printing', async () => {
  const cube = boxFacets([0, 0, 0], [1, 1, 1]);
  scratch.write('open.stl', binaryStl(cube.slice(1)));
  scratch.write('inverted.stl', binaryStl(cube.map((facet) => facet.toReversed())));
  const mesh = (file) => ({ shape: 'mesh', file, units: 'm', up: 'y', bake: false });
  const world = oneCreation(0.25, mesh('open.stl'), mesh('inverted.stl'));
  const [plain, print] = await results(world, 'world.audit; world.audit {"print": true}');
  expect(plain.data).toMatchObject({
    passed: true,
    solids: [0, 1].map(() => ({ cell: null, meshToField: null })),
  });
  const counted = ({ kind, node }) => `${kind} ${node}`;
  expect(new Set(plain.data.findings.map(counted))).toEqual(
    new Set(['open-edge /creations/solid/shapes/0', 'flipped /creations/solid/shapes/1']),
  );
  expect(print.data).toMatchObject({ passed: false, warnings: 0 });
});

test('`kiln mesh audit` needs no GPU, and fails on an error alone', () => {
  scratch.write(
    'two.json',
    oneCreation(0.2, box([1, 1, 1]), box([0.8, 0.8, 0.8], { position: [2, 0, 0] })),
  );
  const audit = (...flags) =>
    scratch.kiln(['mesh', 'audit', 'two.json', '--json', ...flags], { VK_DRIVER_FILES: 'none' });
  const [plain, print] = [audit(), audit('--min-wall', '2mm')];
  expect([plain.status, JSON.parse(plain.stdout).findings]).toEqual([0, []]);
  expect([print.status, JSON.parse(print.stdout)]).toMatchObject([
    1,
    { minWall: 0.002, findings: [{ kind: 'island', shape: 'box (shapes/1)' }] },
  ]);
});

test('the budget puts each cost down to its own cause and shape, and a plain solid has none', async () => {
  const ball = (keys) => ({ shape: 'sphere', radius: 0.5, ...keys });
  const aside = ball({ position: [0, 5, 0] });
  const shapesOf = {
    plain: [box([1, 1, 1]), aside],
    steep: [aside, box([2, 1, 0.6], { modifiers: [{ op: 'twist', rate: 360 }] })],
    copied: [
      aside,
      ball({ modifiers: [{ op: 'repeat', spacing: [0.03, 1, 1], count: [40, 1, 1] }] }),
    ],
    chain: Array.from({ length: 30 }, (_, i) => ball({ position: [0.05 * i, 0, 0], smooth: 0.5 })),
  };
  const creations = Object.fromEntries(
    Object.entries(shapesOf).map(([name, shapes]) => [name, { cell: 0.08, shapes }]),
  );
  const placements = [...Object.keys(creations), ...Array(1500).fill('plain')].map((creation) => ({
    creation,
  }));
  const [{ data, text }] = await results({ creations, placements }, 'world.budget');
  const causes = data.costs.map(({ creation, cause, shapes }) => [
    creation,
    cause,
    shapes[0]?.node,
  ]);
  expect(causes.sort()).toEqual([
    ['chain', 'smooth-chain', expect.stringContaining('/creations/chain/shapes/')],
    ['copied', 'copies', '/creations/copied/shapes/1'],
    ['plain', 'placements', undefined],
    ['steep', 'steep-field', '/creations/steep/shapes/1'],
  ]);
  expect(text).toContain('twist makes the field');
});

test('the budget of a large bake samples its chunks, and still finds the shape with the triangles', async () => {
  const world = oneCreation(
    0.025,
    box([0.5, 0.5, 0.5], { position: [0, 2, 0] }),
    box([9, 0.2, 9], { name: 'floor' }),
  );
  const [{ data }] = await results(world, 'world.budget');
  expect(data.creations[0].chunks).toBeGreaterThan(96);
  expect(data.costs).toMatchObject([
    { cause: 'fine-cell', shapes: { 0: { shape: 'box "floor" (shapes/1)' } } },
  ]);
});
