import { describe, expect, test } from 'vitest';

import { KEY_TABLE } from '../../src/renderer/tools/key-table';
import { MENU_ITEMS } from '../../src/shared/protocol/menus';
import { workbench } from '../support/workbench';

const world = {
  materials: { red: { color: '#f00' } },
  creations: {
    die: {
      cell: 0.05,
      shapes: [
        { shape: 'box', size: [2, 2, 2] },
        { shape: 'sphere', radius: 0.4, position: [0.5, 0.5, 1], blend: 'subtract' },
        { shape: 'sphere', radius: 0.3, position: [0, 2, 0], blend: 'paint', material: 'red' },
        { shape: 'sphere', radius: 0.2, position: [-0.5, -0.5, 1], locked: true },
      ],
    },
  },
  placements: [
    { id: 0, creation: 'die' },
    { id: 2, creation: 'die', position: [2.5, 0, 0] },
    { id: 3, creation: 'die', position: [-2.5, 0, 0], locked: true },
    { id: 4, creation: 'die', position: [0, -2.5, 0], hidden: true },
  ],
};
const [FIRST, SECOND, SKY] = [
  [-0.5, 0.6, 1],
  [3.2, -0.7, 1],
  [3.5, 2.8, 0],
];
const ids = (bench) => bench.edited.selection.placements;
const nodes = (bench) => bench.edited.selection.nodes.map(({ path }) => path[1]);

test('a click selects, Shift and Ctrl toggle, and the locked and hidden are passed over', async () => {
  const bench = workbench(world);
  await bench.click(FIRST);
  await bench.click(SECOND, { shift: true });
  expect(ids(bench)).toEqual([0, 2]);
  await bench.click(FIRST, { ctrl: true });
  expect(ids(bench)).toEqual([2]);
  for (const place of [
    [-2.5, 0, 1],
    [0, -2.5, 1],
  ]) {
    await bench.click(place);
    expect(ids(bench)).toEqual([]);
  }
  expect(bench.steps).toEqual([]);
});

test('a box replaces, adds to or takes from the selection', async () => {
  const bench = workbench(world);
  await bench.drag([SKY, [-3.5, -2.8, 0]], { ctrl: true });
  expect(ids(bench)).toEqual([0, 2]);
  await bench.keys('q');
  await bench.drag([SKY, [2, -1, 0]], { ctrl: true });
  expect(ids(bench)).toEqual([0]);
  await bench.drag([SKY, [2, -1, 0]], { shift: true });
  expect(ids(bench)).toEqual([0, 2]);
});

test('the right button selects what it is on before the menu opens, unless that is selected', async () => {
  const bench = workbench(world);
  await bench.click(SECOND, { button: 'right' });
  expect([ids(bench), bench.menuAt]).toEqual([[2], expect.objectContaining(bench.pixelOf(SECOND))]);
  await bench.select([0, 2]);
  await bench.click(FIRST, { button: 'right' });
  expect(ids(bench)).toEqual([0, 2]);
});

describe('within a creation', () => {
  const entered = async () => {
    const bench = workbench(world);
    await bench.doubleClick([0.4, 0, 1]);
    await bench.keys('q');
    return bench;
  };

  test('a double click enters, even where the first click put a handle', async () => {
    const bench = await entered();
    expect([bench.entered, ids(bench), bench.steps]).toEqual([0, [], []]);
    await bench.doubleClick(SECOND);
    expect(bench.entered).toBe(2);
    await bench.doubleClick(SKY);
    expect([bench.entered, ids(bench)]).toEqual([undefined, [2]]);
  });

  test('a click selects the shape or the cutter that made the surface, or a ghost', async () => {
    const bench = await entered();
    const clicked = async (place) => (await bench.click(place), nodes(bench));
    expect(await clicked(FIRST)).toEqual([0]);
    expect(await clicked([0.65, 0.65, 1])).toEqual([1]);
    expect(await clicked([0.3, 2, 0])).toEqual([2]);
    expect(await clicked([-0.5, -0.5, 1])).toEqual([]);
    expect(await clicked(SECOND)).toEqual([]);
    await bench.keys('o');
    expect(await clicked([0.3, 2, 0])).toEqual([]);
  });

  test('a box selects nodes', async () => {
    const bench = await entered();
    await bench.drag([SKY, [-1, -1, 0]]);
    expect(nodes(bench)).toEqual([0, 1, 2]);
  });

  test('Escape puts the tool down, deselects and leaves, in that order', async () => {
    const bench = await entered();
    await bench.click(FIRST);
    const states = [];
    await bench.keys('b');
    for (let i = 0; i < 4; i++) {
      await bench.keys('Escape');
      states.push([bench.toolbox.bench.settings().tool, nodes(bench), bench.entered, ids(bench)]);
    }
    expect(states).toEqual([
      ['move', [0], 0, []],
      ['move', [], 0, []],
      ['move', [], undefined, [0]],
      ['move', [], undefined, []],
    ]);
  });

  test('Tab enters and leaves, and otherwise belongs to the page', async () => {
    const bench = workbench(world);
    expect(await bench.keys('Tab')).toEqual([false]);
    await bench.select([2]);
    await bench.keys('Tab');
    expect(bench.entered).toBe(2);
    await bench.keys('Tab');
    expect([bench.entered, ids(bench)]).toEqual([undefined, [2]]);
  });
});

test('no key has two meanings, in the viewport or the menus', () => {
  const keys = [
    ...Object.values(KEY_TABLE).flatMap((binding) => binding.keys),
    ...MENU_ITEMS.flatMap((item) => [item.keys, item.otherKeys].filter(Boolean)),
  ];
  expect(keys.filter((key, i) => keys.indexOf(key) !== i)).toEqual([]);
});
