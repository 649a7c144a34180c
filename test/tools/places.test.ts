import { expect, test } from 'vitest';

import { formOf } from '../../src/renderer/tools/forms/fields';
import { namesFor } from '../../src/renderer/tools/forms/names';
import { labelOf } from '../../src/renderer/tools/outline/labels';
import { keysDownTo, outlineRows } from '../../src/renderer/tools/outline/rows';
import { sameOutline } from '../../src/renderer/tools/outline/same-outline';
import { newColliders } from '../../src/renderer/tools/places/new-parts';
import { entryAt } from '../../src/shared/document/written';
import { applyOps } from '../../src/shared/protocol/edits';
import { towards } from '../support/rigs';
import { OBLIQUE, workbench } from '../support/workbench';

const WORLD = {
  creations: {
    lift: {
      shapes: [{ shape: 'box', size: [0.4, 0.4, 0.4] }],
      slots: { mast: {}, jib: { parent: 'mast' } },
      clips: { idle: {} },
      colliders: [{ shape: 'sphere', radius: 0.5, position: [0, -1.5, 0] }],
    },
  },
  placements: [
    {
      id: 1,
      creation: 'lift',
      rotation: [0, 0, 90],
      motion: { keys: towards({ position: [2, 0, 0] }) },
    },
  ],
  lights: [{ type: 'spot', parent: 1, position: [2, 0, 0], direction: [1, 0, 0], intensity: 9 }],
  paints: [{ parent: 1, position: [-2, 0, 0] }],
  spawns: { start: { parent: 1, position: [0, 3, 0] } },
  teleports: { well: { to: 'start', position: [3, -1, 0] } },
  characters: { guard: { position: [-2, -2.5, 0] } },
};
const COLLIDER = ['creations', 'lift', 'colliders', 0];

function opened(pose) {
  const bench = workbench(WORLD, pose);
  const at = (path) => entryAt(bench.edited.written, path);
  return Object.assign(bench, { at, others: () => bench.toolbox.bench.others() });
}

test.each([
  [
    ['spawns', 'start'],
    [-3, 0, 0],
    [0, 2.5, 0],
  ],
  [
    ['teleports', 'well'],
    [3.5, -1.2, 0],
    [3.5, -1, 0],
  ],
  [
    ['characters', 'guard'],
    [-2, -2.5, 0],
    [-1.5, -2.5, 0],
  ],
  [
    ['paints', 0],
    [0, -2, 0],
    [-2, -0.5, 0],
  ],
  [
    ['lights', 0],
    [0, 2, 0],
    [2, -0.5, 0],
  ],
])(
  "%j is clicked where it stands, and moved in its parent's frame",
  async (path, click, position) => {
    const bench = opened();
    await bench.click(click);
    expect(bench.others()).toEqual([path]);
    await bench.keys('g', 'x', ...'0.5', 'Enter');
    expect([bench.at(path).position, bench.steps.length, bench.said]).toEqual([position, 1, []]);
  },
);

test('riders are found where a previewed time has them, and not once their parent is hidden', async () => {
  const bench = opened();
  const { show, edits, chooseOthers } = bench.toolbox.bench;
  show({ preview: { time: 0.25 } });
  await bench.click([0, 2.5, 0]);
  expect(bench.others()).toEqual([['lights', 0]]);
  await bench.keys('r', 'z', '9', '0', 'Enter');
  expect(bench.at(['lights', 0])).toMatchObject({ position: [2, 0, 0], direction: [0, 1, 0] });
  await chooseOthers([]);
  await edits.edit('Hide', [{ op: 'set', path: ['placements', 0, 'hidden'], value: true }]);
  for (const place of [
    [0, 2.5, 0],
    [-3, 0.5, 0],
  ])
    await bench.click(place);
  expect(bench.others()).toEqual([]);
});

test.each([
  [COLLIDER, { radius: 1 }],
  [['teleports', 'well'], { size: [2, 4, 2] }],
  [['characters', 'guard'], { height: 3.6, radius: 0.6 }],
  [['spawns', 'start'], {}],
])('scaling %j changes its lengths, as it has no scale', async (path, lengths) => {
  const bench = opened();
  await bench.toolbox.bench.chooseOthers([path]);
  await bench.hover([1, 1, 0]);
  await bench.keys('s', '2', 'Enter');
  expect([bench.at(path), bench.said]).toEqual([{ ...entryAt(WORLD, path), ...lengths }, []]);
});

test('a collider is shown on a selected placement, and has handles for its size', async () => {
  const bench = opened();
  await bench.click([2, 0, 0]);
  expect(bench.others()).toEqual([]);
  await bench.select([1]);
  await bench.click([2, 0, 0]);
  expect([bench.others(), bench.entered]).toEqual([[COLLIDER], 1]);
  await bench.click('radius');
  await bench.keys(...'0.7', 'Enter');
  expect(bench.at(COLLIDER).radius).toBe(0.7);
});

test("a character's route is drawn on the ground, stop by stop", async () => {
  const bench = opened(OBLIQUE);
  const path = ['characters', 'guard'];
  await bench.toolbox.bench.chooseOthers([path]);
  await bench.drag(['new stop', [2, 0, 1]]);
  await bench.drag(['new stop', [2, 0, -2]]);
  await bench.drag(['stop 1', [-2, 0, 1]]);
  expect(bench.at(path).route).toEqual([
    [-2, 0, 1],
    [2, 0, -2],
  ]);
  for (let i = 0; i < 2; i++) await bench.click('stop 1', { alt: true });
  expect(bench.at(path)).toEqual(WORLD.characters.guard);
});

test('colliders are fitted to the selected nodes, within their groups, and ride their slots', async () => {
  const inner = [
    { shape: 'capsule', radius: 0.1, length: 1, position: [1, 0, 0] },
    { shape: 'cylinder', radius: 0.5, height: 2 },
  ];
  const shapes = [{ shapes: inner, scale: 2, rotation: [0, 0, 90], slot: 'a' }];
  const bench = workbench({ creations: { c: { shapes, slots: { a: {} } } } });
  const { work, edits } = bench.toolbox.bench;
  await bench.select(
    [],
    [0, 1].map((i) => ({ creation: 'c', path: ['shapes', 0, 'shapes', i] })),
  );
  await edits.edit('Fit', newColliders(work(), 'c').ops);
  const turned = { rotation: [0, 0, 90], slot: 'a' };
  expect(bench.edited.written.creations.c.colliders).toEqual([
    { shape: 'capsule', radius: 0.2, length: 2, position: [0, 2, 0], ...turned },
    { shape: 'box', size: [2, 4, 2], ...turned },
  ]);
});

test('the outliner lists each, and finds its row; the inspector has a control for each key', () => {
  const rows = outlineRows(WORLD, new Map([['creations/lift', true]])).filter(
    ({ role }) => role === 'thing',
  );
  expect(rows.map(({ path }) => labelOf(path, entryAt(WORLD, path)))).toEqual([
    ...['lift', 'lift', 'box', 'mast', 'jib', 'idle', 'sphere collider'],
    ...['spot', 'paint', 'start', 'well', 'guard'],
  ]);
  const kindsIn = (fields) =>
    fields.flatMap(({ control }) => (control.fields ? kindsIn(control.fields) : control.kind));
  for (const { path, key } of rows) {
    expect(keysDownTo(WORLD, path).at(-1)).toBe(key);
    expect(kindsIn(formOf(path, entryAt(WORLD, path)))).not.toContain('json');
  }
  expect(sameOutline(WORLD, applyOps(WORLD, [{ op: 'remove', path: COLLIDER }]))).toBe(false);
  expect(namesFor(WORLD, ['lights', 0], 'slots')).toEqual(['mast', 'jib']);
  // No slot is offered its own descendants.
  expect(namesFor(WORLD, ['creations', 'lift', 'slots', 'mast'], 'slots')).toEqual([]);
});

test('a selected body shows the shape that physics fits to it', async () => {
  const creations = {
    rod: { shapes: [{ shape: 'cylinder', radius: 0.5, height: 3 }] },
    none: { shapes: [] },
  };
  const bench = workbench({
    creations,
    placements: [
      { id: 1, creation: 'rod', body: { shape: 'sphere' } },
      { id: 2, creation: 'none', body: {} },
    ],
  });
  await bench.select([1, 2]);
  const [{ runs }, ...others] = bench.toolbox
    .overlay()
    .marks.filter(({ tone }) => tone === 'intersect');
  expect([Math.max(...runs.flat().map(({ x }) => x)), others]).toEqual([
    expect.closeTo(bench.pixelOf([1.5, 0, 0]).x, 0),
    [],
  ]);
});
