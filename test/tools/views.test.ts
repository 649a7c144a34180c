import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

import { clippingOf, pasting } from '../../src/main/edit/clipping';
import { duplication } from '../../src/main/edit/copies';
import { Targets } from '../../src/main/edit/targets';
import { VARIANTS } from '../../src/renderer/tools/forms/fields';
import { asVariant } from '../../src/renderer/tools/forms/initial';
import { namesFor } from '../../src/renderer/tools/forms/names';
import { groupOf } from '../../src/renderer/tools/look/pass-groups';
import { newFace, newPortals } from '../../src/renderer/tools/views/new-faces';
import { draggedRect } from '../../src/renderer/tools/views/pane-rects';
import { frameOf } from '../../src/shared/document/frames';
import { openingSchema, screenSchema } from '../../src/shared/document/views/faces';
import { layoutSchema } from '../../src/shared/document/views/layout';
import { faceOf, keysUnder } from '../../src/shared/document/views/standing';
import { entryAt, placementPathOf } from '../../src/shared/document/written';
import { cornersOfRectangle, rectangleOf } from '../../src/shared/views/faces';
import { FRONT, hostOf, OBLIQUE, TOP, workbench } from '../support/workbench';

const box = (size) => ({ shapes: [{ shape: 'box', size }] });

/** The wall's front is at z = 0, and the post stands before the screen's left edge. */
const ROOM = {
  creations: { wall: box([8, 4, 1]), post: box([0.4, 4, 0.4]) },
  placements: [
    { id: 1, creation: 'wall', position: [0, 0, -0.5] },
    { id: 2, creation: 'post', position: [-3, 0, 1] },
  ],
  cameras: { eye: { position: [2, -2.5, 3], target: [2, -1, 0] } },
  screens: {
    tv: { type: 'camera', camera: 'eye', size: [2, 1], position: [-2, 1, 0.51], parent: 1 },
    pad: { type: 'pane', pane: 'ink', pointer: true, size: [1, 1], position: [2, 1, 0.01] },
  },
  decals: { sign: { position: [-2, -1, 0.05] } },
  shaderPanes: { ink: {} },
};
const [TV, PAD, EYE] = [
  ['screens', 'tv'],
  ['screens', 'pad'],
  ['cameras', 'eye'],
];

const near = (values) => values.map((x) => (Array.isArray(x) ? near(x) : expect.closeTo(x, 3)));

function standing(world, path, entry = entryAt(world, path)) {
  return rectangleOf(
    faceOf(path, entry),
    frameOf(world, entry.parent && placementPathOf(world, entry.parent)),
  );
}

async function choosing(path, world = ROOM, pose = FRONT) {
  const bench = workbench(world, pose);
  await bench.toolbox.bench.chooseOthers([path]);
  return bench;
}

describe('faces', () => {
  test('a click takes the face that is seen there, and not one behind a solid or turned away', async () => {
    const bench = workbench(ROOM);
    const taken = async (place) => {
      await bench.keys('Escape');
      await bench.click(place);
      return bench.toolbox.bench.others()[0]?.[1] ?? bench.edited.selection.placements[0];
    };
    const found = [];
    for (const place of [
      [-1.5, 1.2, 0],
      [-2.9, 1.2, 0],
      [-1.6, -1, 0],
      [0, 0, 0],
    ])
      found.push(await taken(place));
    bench.toolbox.bench.show({ pose: { ...FRONT, position: [0, 0, -10] } });
    expect([...found, await taken([-1.5, 1.2, 0])]).toEqual(['tv', 2, 'sign', 1, 1]);
  });

  test('a side moves alone, a corner keeps the shape, and scaling changes the size', async () => {
    const bench = await choosing(TV);
    const tv = () => bench.edited.written.screens.tv;
    await bench.pull('width', 100, 0);
    expect(tv()).toMatchObject({ size: [3, 1], position: [-1.5, 1, 0.51] });
    await bench.pull('size', 150, 50);
    expect(tv()).toMatchObject({ size: [4.5, 1.5], position: [-0.75, 1.25, 0.51] });
    await bench.keys('s', '2', 'Enter');
    expect(tv()).toEqual({ ...ROOM.screens.tv, size: [9, 3], position: [-0.75, 1.25, 0.51] });
  });

  test('Alt and a drag makes a copy and chooses it, in one step', async () => {
    const bench = await choosing(TV);
    await bench.pull('move Y', 0, -100, { alt: true });
    const { tv, 'tv-2': copy } = bench.edited.written.screens;
    expect([tv, copy]).toEqual([ROOM.screens.tv, { ...tv, position: [-2, 0, 0.51] }]);
    expect([bench.toolbox.bench.others(), bench.steps]).toEqual([
      [['screens', 'tv-2']],
      ['Duplicate tv'],
    ]);
  });

  test('another parent leaves a face where it is, however that is turned, scaled or mirrored', () => {
    const triple = (each) => fc.tuple(each, each, each);
    const transform = fc.record({
      position: triple(fc.integer({ min: -9, max: 9 })),
      rotation: triple(fc.integer({ min: -180, max: 180 })),
      scale: fc.constantFrom(1, 0.25, -2, [-3, 3, 3]),
    });
    const law = fc.property(transform, transform, (from, to) => {
      const placements = [from, to].map((keys, i) => ({ id: i + 1, creation: 'wall', ...keys }));
      const world = { ...ROOM, placements };
      const moved = { ...ROOM.screens.tv, ...keysUnder(world, TV, 2) };
      expect(cornersOfRectangle(standing(world, TV, moved))).toEqual(
        near(cornersOfRectangle(standing(world, TV))),
      );
    });
    fc.assert(law, { seed: 9, numRuns: 100 });
  });

  test('a new one hangs upright on the wall, faces out, and fits it', async () => {
    const placements = [{ id: 1, creation: 'wall', rotation: [0, 90, 0], scale: [0.1, 0.5, 2] }];
    const bench = workbench(
      { creations: ROOM.creations, placements },
      { ...FRONT, position: [10, 0, 0] },
    );
    const entry = await newFace(bench.toolbox.bench, 'screens', { type: 'color' });
    const { frame, half } = standing(bench.edited.written, TV, entry);
    expect([entry.parent, frame.y, frame.z]).toEqual([
      1,
      ...near([
        [0, 1, 0],
        [1, 0, 0],
      ]),
    ]);
    expect(frame.origin[0]).toBeGreaterThan(1);
    expect(frame.origin[0]).toBeLessThan(1.01);
    expect([half[0] > 0.2, half[0] < 0.4, half[0] / half[1]]).toEqual([
      true,
      true,
      expect.closeTo(16 / 9),
    ]);
  });

  test('on a floor a mirror stands and a decal lies', async () => {
    const { bench } = workbench({ creations: {} }, OBLIQUE).toolbox;
    const mirror = standing({}, ['openings'], await newFace(bench, 'openings', { type: 'mirror' }));
    const decal = standing({}, ['decals'], await newFace(bench, 'decals', {}));
    expect([mirror.frame.z, mirror.frame.origin]).toEqual(
      near([
        [0, 0, 1],
        [0, mirror.half[1], 0],
      ]),
    );
    expect([decal.frame.z, decal.frame.y]).toEqual(
      near([
        [0, 1, 0],
        [0, 0, -1],
      ]),
    );
  });

  test('new portals stand on the floor, apart, and lead to each other', async () => {
    const placements = [
      { id: 1, creation: 'wall', position: [0, 2, 0] },
      { id: 2, creation: 'floor' },
    ];
    const creations = { wall: ROOM.creations.wall, floor: box([9, 0.5, 9]) };
    const bench = workbench(
      { creations, placements },
      { ...FRONT, position: [0, 3, 10], target: [0, 3, 0] },
    );
    const pair = await newPortals(bench.toolbox.bench, ['a', 'b']);
    expect(pair.map(({ to }) => to)).toEqual(['b', 'a']);
    expect(
      pair.map((entry) => standing(bench.edited.written, ['openings'], entry).frame.origin),
    ).toEqual(
      near([
        [0, 1.45, 0.51],
        [2.1, 1.45, 0.51],
      ]),
    );
  });

  test('a screen that takes the pointer gets a drag, and Shift still selects it', async () => {
    const bench = workbench(ROOM);
    await bench.drag([
      [2, 1, 0],
      [2.25, 1, 0],
    ]);
    await bench.hover([0, 0, 0]);
    const [from, to] = [
      [600, 200],
      [625, 200],
    ].map(near);
    expect(bench.touches.slice(0, 4)).toEqual([
      [...from, false],
      [...from, true],
      [...to, true],
      [...to, false],
    ]);
    expect([bench.touches.at(-1), bench.toolbox.bench.others(), bench.sight.pose]).toEqual([
      null,
      [],
      FRONT,
    ]);
    await bench.click([2, 1, 0], { shift: true });
    expect(bench.toolbox.bench.others()).toEqual([PAD]);
  });

  test('every kind can become every other, and an opening cannot lead to itself', () => {
    for (const [variants, schema] of [
      [VARIANTS.screen, screenSchema],
      [VARIANTS.opening, openingSchema],
    ])
      for (const from of variants)
        for (const to of variants)
          expect(
            schema.parse(asVariant(schema.parse({ type: from.name }), 'type', to, 1)).type,
          ).toBe(to.name);
    const world = { creations: {}, openings: { a: {}, b: {} }, spawns: { start: {} } };
    expect(namesFor(world, ['openings', 'a'], 'exits')).toEqual(['b', 'start']);
  });
});

describe('copies', () => {
  const openings = {
    a: { type: 'portal', to: 'b', parent: 1 },
    b: { type: 'portal', to: 'a', parent: 1 },
  };

  test('a duplicated wall has its own faces, whose portals lead to each other', () => {
    const { edited } = hostOf({ ...ROOM, openings });
    edited.edit('', duplication(new Targets(edited), [['placements', 0]]).ops);
    const { screens, openings: after } = edited.written;
    expect([screens['tv-2'], after['a-2'], after.a]).toEqual([
      { ...ROOM.screens.tv, parent: 3 },
      { type: 'portal', to: 'b-2', parent: 3 },
      openings.a,
    ]);
  });

  test('a screen that is pasted into another world stays where it was, and brings its camera', () => {
    const clipping = clippingOf(new Targets(hostOf(ROOM).edited), [TV]);
    const { edited } = hostOf({ creations: {} });
    const { ops, made } = pasting(new Targets(edited), clipping, { isOwn: false });
    edited.edit('', ops);
    expect([made, edited.written.cameras, edited.written.screens]).toEqual([
      [TV],
      ROOM.cameras,
      { tv: { type: 'camera', camera: 'eye', size: [2, 1], position: [-2, 1, 0.01] } },
    ]);
  });
});

describe('cameras', () => {
  test('one is picked, keeps its target while it moves, and is aimed at a surface', async () => {
    const bench = workbench(ROOM);
    const eye = () => bench.edited.written.cameras.eye;
    await bench.click(ROOM.cameras.eye.position);
    await bench.pull('move X', 100, 0);
    expect(eye()).toEqual({ position: [3, -2.5, 3], target: [2, -1, 0] });
    await bench.drag(['target', [-3, -1.5, 0]]);
    expect(eye().target).toEqual([-3, -1.5, 1.2]);
    await bench.keys('Escape', 'r', 'y', '9', '0', 'Enter');
    expect(eye()).toEqual({ position: [3, -2.5, 3], target: [1.2, -1.5, 9] });
  });

  test('one that moves is drawn and picked where it has got to, and has its gizmo at its start', async () => {
    const eye = { position: [0, 3, 2], target: [0, 0, 0], move: { type: 'orbit', seconds: 4 } };
    const bench = workbench({ creations: {}, cameras: { eye } }, TOP);
    const { toolbox } = bench;
    const labelled = (name) => toolbox.overlay().marks.find(({ text }) => text === name)?.at.x;
    toolbox.bench.show({ preview: { time: 1 } });
    await bench.click(eye.position);
    expect([toolbox.bench.others(), labelled('start')]).toEqual([[], undefined]);
    await bench.click([2, 3, 0]);
    expect(toolbox.bench.others()).toEqual([EYE]);
    expect([labelled('start'), labelled('eye')]).toEqual(near([400, 600]));
    await bench.pull('move X', 100, 0);
    expect(bench.edited.written.cameras.eye.position).toEqual([1, 3, 2]);
  });

  test("a path's points are moved, added and removed", async () => {
    const eye = {
      position: [-2, 3, 0],
      target: [0, 0, -2],
      move: { type: 'path', points: [[2, 3, 0]] },
    };
    const bench = await choosing(EYE, { ...ROOM, cameras: { eye } }, TOP);
    const points = () => bench.edited.written.cameras.eye.move.points;
    await bench.pull('new point 1', 0, -100);
    await bench.pull('point 2', 0, 50);
    await bench.keys('g', 'y', '1', 'Enter');
    expect(points()).toEqual([
      [0, 3, 1],
      [2, 4, -0.5],
    ]);
    await bench.keys('Delete');
    await bench.click('point 1', { alt: true });
    expect([points(), bench.said]).toEqual([[[0, 3, 1]], ['A path needs at least one point.']]);
  });

  test('0 looks through it, and Escape comes back', async () => {
    const bench = workbench(ROOM);
    await bench.keys('0');
    expect(bench.toolbox.bench.lens().pose).toMatchObject(ROOM.cameras.eye);
    await bench.keys('Escape');
    expect(bench.toolbox.bench.lens().pose).toBe(FRONT);
  });
});

describe('layouts', () => {
  /** In a quarter, a metre is 50 pixels. */
  const [TOP_PANE, FRONT_PANE] = [
    { x: 200, y: 150 },
    { x: 200, y: 450 },
  ];
  const from = ({ x, y }, right, up) => ({ x: x + 50 * right, y: y - 50 * up });

  test('tools work in the pane under the pointer, and a drag stays in the one where it began', async () => {
    const bench = workbench(ROOM, OBLIQUE);
    await bench.keys('6');
    await bench.click(from(TOP_PANE, -3, -1));
    expect(bench.edited.selection.placements).toEqual([2]);
    expect(bench.toolbox.overlay().panes.map(({ handles }) => handles.length > 0)).toEqual([
      true,
      true,
      true,
      true,
    ]);
    await bench.pull('move Z', 0, -150);
    await bench.hover(FRONT_PANE);
    await bench.pull('move Y', 0, 50);
    expect(bench.placement(2).position).toEqual([-3, 1, 4]);
  });

  test('a parallel pane pans and zooms by itself, and never turns', async () => {
    const bench = workbench(ROOM, OBLIQUE);
    await bench.keys('6');
    await bench.pull(TOP_PANE, 50, 0);
    await bench.keys('7', '5', 'Numpad4');
    bench.toolbox.scroll({ ...from(FRONT_PANE, 2, 0), right: 0, down: -500, time: 0 });
    await bench.settle();
    const { top, front } = bench.sight.sides;
    expect([top.position, top.target, front.position]).toEqual(
      near([
        [-1, 10, 0],
        [-1, 0, 0],
        [1, 0, 5],
      ]),
    );
    expect([top.ortho, bench.sight.pose]).toEqual([true, OBLIQUE]);
  });

  test("a camera's pane is picked in but not moved, and a shader pane takes every press", async () => {
    const panes = [
      { type: 'camera', camera: 'eye', rect: [0, 0, 0.5, 1] },
      { type: 'pane', pane: 'ink', rect: [0.5, 0, 0.5, 1] },
    ];
    const bench = workbench({ ...ROOM, layouts: { two: { panes } } });
    bench.toolbox.bench.show({ layout: 'two' });
    const before = bench.sight;
    await bench.pull({ x: 200, y: 300 }, 60, 20);
    await bench.click({ x: 200, y: 300 });
    await bench.keys('a');
    await bench.click({ x: 600, y: 300 });
    expect([bench.sight, bench.edited.selection.placements, bench.steps]).toEqual([
      before,
      [1],
      [],
    ]);
    expect(bench.touches).toContainEqual([600, 300, true]);
  });

  test("a dragged rectangle is drawn to its neighbour's edge, and stays valid and within the view", () => {
    expect(draggedRect([0, 0, 0.3, 1], [1, 0], [0.11, 0.2], [[0.42, 0, 0.58, 1]])).toEqual([
      0, 0, 0.42, 1,
    ]);
    const share = fc.integer({ min: 1, max: 50 }).map((x) => x / 100);
    const pair = (each) => fc.tuple(each, each);
    const law = fc.property(
      fc.tuple(share, share, share, share),
      pair(fc.constantFrom(-1, 0, 1)),
      pair(fc.double({ min: -2, max: 2, noNaN: true })),
      (before, hold, by) => {
        const rect = draggedRect(before, hold, by, []);
        layoutSchema.parse({ panes: [{ type: 'seat', rect }] });
        expect(Math.max(rect[0] + rect[2], rect[1] + rect[3])).toBeLessThan(1 + 1e-9);
      },
    );
    fc.assert(law, { seed: 9 });
  });

  test('each view within the view has a group of passes', () => {
    const labels = ['mirror:east/shadow/cull', 'views/place', 'view/decals/print'];
    expect(labels.map((label) => groupOf({ label }))).toEqual(['mirror:east', 'views', 'decals']);
  });
});
