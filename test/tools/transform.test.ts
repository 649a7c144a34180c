import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

import { roundLength } from '../../src/renderer/tools/snap';
import { keysAfter, movedPoint } from '../../src/renderer/tools/transform/motion-keys';
import { affineOf, compose, mapPoint } from '../../src/shared/geometry/affine';
import { normalized } from '../../src/shared/geometry/vector';
import { OBLIQUE, TOP, workbench } from '../support/workbench';

const near = (values, digits = 5) => values.map((value) => expect.closeTo(value, digits));
const box = { shape: 'box', size: [2, 2, 2] };
const worldOf = (placements, shapes = [box], rest = {}) => ({
  creations: { block: { cell: 0.1, shapes } },
  placements: placements.map((entry, i) => ({ id: i + 1, creation: 'block', ...entry })),
  ...rest,
});
const nodeAt = (...indices) => ({ creation: 'block', path: indices.flatMap((i) => ['shapes', i]) });

async function selected(entry = {}, pose = undefined, rest = {}) {
  const bench = workbench(worldOf([entry], [box], rest), pose);
  await bench.select([1]);
  return bench;
}

test('under any turned, mirrored and evenly scaled parent, every point follows the motion', () => {
  const number = (most) => fc.integer({ min: -10 * most, max: 10 * most }).map((n) => n / 10);
  const vector = (most) => fc.tuple(number(most), number(most), number(most));
  const factor = fc.constantFrom(1, 0.5, 3, -1, -2);
  const outer = fc.record({ position: vector(9), rotation: vector(180), scale: factor });
  const own = fc.record({
    position: vector(9),
    rotation: vector(180),
    scale: fc.tuple(factor, factor, factor),
  });
  const axis = vector(1)
    .filter((v) => v.some(Boolean))
    .map(normalized);
  const axes = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  const motion = fc.oneof(
    vector(9).map((by) => ({ kind: 'move', by })),
    fc.record({ kind: fc.constant('turn'), axis, degrees: number(400) }),
    factor.map((f) => ({ kind: 'scale', axes, factors: [f, f, f] })),
  );
  fc.assert(
    fc.property(outer, own, motion, vector(5), vector(2), (parent, entry, change, pivot, point) => {
      const thing = { entry, outer: affineOf(parent) };
      const place = (keys) =>
        mapPoint(compose(thing.outer, affineOf({ ...entry, ...keys })), point);
      expect(place(keysAfter(thing, change, pivot))).toEqual(
        near(movedPoint(place({}), change, pivot), 4),
      );
    }),
    { seed: 4, numRuns: 300 },
  );
});

describe('moving', () => {
  test('an arrow keeps to its axis and ends on the grid, in one undo step', async () => {
    const bench = await selected({ position: [0.013, 0.013, 0] });
    const { x, y } = bench.pixelOf('move X');
    await bench.drag(['move X', { x: x + 40, y }, { x: x + 122, y: y - 77 }]);
    expect(bench.placement(1).position).toEqual([1.25, 0.013, 0]);
    expect(bench.steps).toEqual(['Move block']);
  });

  test('Ctrl turns the snapping off', async () => {
    const bench = await selected();
    await bench.pull('move Y', 0, 123, { ctrl: true });
    expect(bench.placement(1).position).toEqual([0, 1.23, 0]);
  });

  test('a plane handle keeps the point that was grabbed under the pointer', async () => {
    const bench = await selected({}, OBLIQUE);
    await bench.drag([
      [0.27, 0, 0.27],
      [2.27, 0, -0.73],
    ]);
    expect(bench.placement(1).position).toEqual([2, 0, -1]);
  });

  test('Escape gives back the very document, and adds no step', async () => {
    const bench = await selected();
    const before = bench.edited.written;
    await bench.hold(['move X', [3, 0, 0]]);
    expect(bench.edited.written).not.toBe(before);
    await bench.keys('Escape');
    await bench.hover([2, 0, 0]);
    await bench.release();
    expect(bench.edited.written).toBe(before);
    expect([bench.steps, bench.said, bench.edited.selection.placements]).toEqual([[], [], [1]]);
  });

  test.each([
    ['12 mm', 'm', 0.012],
    ['12', 'cm', 0.12],
    ['-1/2 in', 'mm', -0.0127],
  ])('a clicked handle takes "%s" in a world of %s', async (text, units, metres) => {
    const bench = await selected({}, undefined, { units });
    await bench.click('move Y');
    await bench.keys(...text, 'Enter');
    expect(bench.placement(1).position).toEqual([0, metres, 0]);
  });

  test('text that is no length is never committed', async () => {
    const bench = await selected();
    await bench.keys(...'gx12 kg', 'Enter');
    expect(bench.toolbox.overlay().readout).toMatchObject({ typed: '12 kg', isValid: false });
    await bench.click([3, 2, 0]);
    expect([bench.steps, bench.placement(1).position]).toEqual([[], undefined]);
  });

  test('a clicked handle lets other keys through', async () => {
    const bench = await selected();
    await bench.click('move X');
    expect(await bench.keys('Delete')).toEqual([false]);
    expect(bench.toolbox.overlay().readout).toBeUndefined();
  });

  test("local axes are the thing's own", async () => {
    const bench = await selected({ rotation: [0, 0, 90] });
    await bench.keys('x', ...'gx2', 'Enter');
    expect(bench.placement(1).position).toEqual([0, 2, 0]);
  });

  test('a node goes by metres of the world, through its group and its placement', async () => {
    const group = { shapes: [box], rotation: [0, 0, 90], scale: 2 };
    const bench = workbench(worldOf([{ rotation: [0, 180, 0], scale: 0.25 }], [group]));
    await bench.select([], [nodeAt(0, 0)]);
    await bench.keys(...'gx1', 'Enter');
    expect(bench.shapes()[0].shapes[0].position).toEqual([0, 2, 0]);
  });

  test('a child goes once with its parent, and what is locked stays', async () => {
    const bench = workbench(worldOf([{}, { parent: 1 }, { locked: true }, { hidden: true }]));
    await bench.select([1, 2, 3, 4]);
    await bench.keys(...'gz3', 'Enter');
    const positions = bench.edited.written.placements.map(({ position }) => position);
    expect(positions).toEqual([[0, 0, 3], undefined, undefined, undefined]);
  });

  test('surface snap lands on what is behind the thing, and never on the thing', async () => {
    const bench = workbench(worldOf([{ position: [2, 4, 0] }, { position: [0, 1, 0] }]), TOP);
    await bench.select([1]);
    await bench.keys('Shift+N');
    await bench.drag(['move freely', [0.7, 0, 0], [0.5, 0, 0.2]]);
    expect(bench.placement(1).position).toEqual([0.5, 2, 0.2]);
  });

  test('the arrow keys nudge by the grid, as the picture shows the axes', async () => {
    const bench = await selected({}, TOP);
    await bench.keys('ArrowRight', 'Shift+ArrowUp', 'PageDown');
    expect(bench.placement(1).position).toEqual([0.05, 0.05, -0.5]);
  });

  test('implicit placements are written out', async () => {
    const bench = workbench({ creations: worldOf([]).creations });
    await bench.click([0.5, -0.5, 1]);
    await bench.pull('move X', 100, 0);
    expect(bench.edited.written.placements).toEqual([
      { id: 1, creation: 'block', position: [1, 0, 0] },
    ]);
  });
});

describe('Alt and a drag', () => {
  test('copies placements with their children, and selects the copies', async () => {
    const bench = workbench(worldOf([{}, { parent: 1, position: [0, 2, 0] }]));
    await bench.select([1]);
    await bench.pull('move X', 200, 0, { alt: true });
    expect(bench.edited.written.placements.slice(2)).toEqual([
      { id: 3, creation: 'block', position: [2, 0, 0] },
      { id: 4, creation: 'block', parent: 3, position: [0, 2, 0] },
    ]);
    expect([bench.steps, bench.edited.selection.placements]).toEqual([['Duplicate block'], [3]]);
  });

  test('is also Shift+D, which Escape takes back whole', async () => {
    const bench = workbench(worldOf([{}]));
    await bench.select([1]);
    await bench.keys('Shift+D', 'x', '3', 'Escape', 'Shift+D', 'x', '2', 'Enter');
    expect(bench.edited.written.placements.slice(1)).toEqual([
      { id: 2, creation: 'block', position: [2, 0, 0] },
    ]);
    expect(bench.steps).toEqual(['Duplicate block']);
  });

  test('puts each copied node after its original, with a fresh id', async () => {
    const shapes = [{ ...box, id: 'a' }, { shapes: [{ ...box, id: 'b' }] }];
    const bench = workbench(worldOf([{}], shapes));
    await bench.select([], [nodeAt(1, 0), nodeAt(0)]);
    await bench.pull('move X', 100, 0, { alt: true });
    const copy = (id) => ({ ...box, id, position: [1, 0, 0] });
    expect(bench.shapes()).toEqual([
      shapes[0],
      copy('a-2'),
      { shapes: [...shapes[1].shapes, copy('b-2')] },
    ]);
    expect(bench.edited.selection.nodes).toEqual([nodeAt(1), nodeAt(2, 1)]);
  });
});

describe('turning and scaling', () => {
  test('a ring snaps to 15°, about the middle of the selection', async () => {
    const bench = workbench(worldOf([{ position: [1, 0, 0] }, { position: [-1, 0, 0] }]));
    await bench.select([1, 2]);
    await bench.keys('e');
    await bench.drag([
      [0.5, 0.5, 0],
      [0, 1, 0],
      [-0.9, 1, 0],
    ]);
    expect(bench.placement(1)).toMatchObject({ position: [0, 1, 0], rotation: [0, 0, 90] });
    expect(bench.placement(2).position).toEqual([0, -1, 0]);
  });

  test('a ring seen from its edge rolls with the pointer', async () => {
    const bench = await selected();
    await bench.keys('e');
    await bench.pull([0.3, 0, 0], (70 * Math.PI) / 4, 0);
    expect(bench.placement(1).rotation).toEqual([0, 45, 0]);
  });

  test('typed angles and factors are exact', async () => {
    const bench = await selected();
    await bench.keys(...'ry22.5', 'Enter', ...'s2', 'Enter');
    expect(bench.placement(1)).toMatchObject({ rotation: [0, 22.5, 0], scale: 2 });
    await bench.keys('s', 'Shift+Y', ...'50%', 'Enter');
    expect(bench.placement(1).scale).toEqual([1, 2, 1]);
    expect(bench.steps).toHaveLength(3);
  });

  test('a scale handle never passes through zero', async () => {
    const bench = await selected();
    await bench.keys('t');
    await bench.pull('scale X', 70, 0);
    expect(bench.placement(1).scale).toEqual([2, 1, 1]);
    await bench.pull('scale Y', 0, -300);
    expect(bench.placement(1).scale).toEqual([2, 0.05, 1]);
  });
});

describe("a shape's own handles", () => {
  const sculpting = async (node, placement = {}) => {
    const bench = workbench(worldOf([placement], [box, node]));
    await bench.select([], [nodeAt(1)]);
    return bench;
  };

  test('a face moves while the opposite one stays', async () => {
    const bench = await sculpting({ ...box, rotation: [0, 0, 90] }, { scale: 2 });
    await bench.pull([0, 2, 0], 0, 60);
    expect(bench.shapes()[1]).toMatchObject({ size: [2.3, 2, 2], position: [0, 0.15, 0] });
  });

  test('a radius stays above zero, and a blend can go back to none', async () => {
    const bench = await sculpting({ shape: 'Sphere', radius: 1 });
    await bench.pull('blend', 30, 0);
    await bench.pull('radius', 400, 0);
    expect(bench.shapes()[1]).toEqual({ shape: 'Sphere', radius: 0.05, smooth: 0.3 });
    await bench.pull('blend', -90, 0);
    expect(bench.shapes()[1]).not.toHaveProperty('smooth');
  });

  test('a locked node has none', async () => {
    expect((await sculpting({ ...box, locked: true })).handles()).toEqual([]);
  });
});

test('steps are round in the units of the world', () => {
  const asked = [
    [0.0004, 'mm'],
    [0.6, 'm'],
    [13, 'm'],
    [0.003, 'in'],
    [0.02, 'ft'],
    [0.5, 'ft'],
  ];
  const steps = asked.map(([metres, unit]) => roundLength(metres, unit));
  expect(steps).toEqual([0.0005, 1, 50, 0.003175, 0.0254, 0.6096]);
});
