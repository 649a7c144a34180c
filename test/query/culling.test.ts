/** No index, short tape, earlier question or earlier edit changes an answer. */
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';

import { cave, uniformFrom } from '../../bench/worlds';
import { programOf } from '../../src/shared/document/compile';
import { heldDigests } from '../../src/shared/assets/digests';
import {
  DISTANCE,
  GRADIENT,
  IntegerEvaluator,
  TAGS,
} from '../../src/shared/field/integer-evaluator';
import { affineOf } from '../../src/shared/geometry/affine';
import { perAxis } from '../../src/shared/geometry/vector';
import { FARTHEST, METRE, toRaw, toRawPoint, UNIT } from '../../src/shared/query/answers';
import { machine } from '../../src/shared/query/machine';
import { SolidWorld } from '../../src/shared/query/solid-world';
import { samplePoints, seeded, shapeList, shapeListWithFiles } from '../support/arbitrary';
import { wholeTape } from '../support/field';
import { documentOf, fieldAt, inMetres, solidOf } from '../support/queries';

const MORE = Number(process.env.KILN_CONFORMANCE ?? 1);

const evaluator = new IntegerEvaluator();
const rawPoints = (count, reach) => samplePoints(count, reach).map(toRawPoint);

function expectWholeTape(creation, points) {
  const document = documentOf({ creation });
  const [world, program] = [new SolidWorld(document), programOf(document.creations.creation)];
  const tape = wholeTape(program);
  const wanted = points.map((point) => {
    const planesOf = (mode) => (
      evaluator.run(mode, evaluator.load(tape), ...point),
      [...evaluator.answer]
    );
    const [distance] = planesOf(DISTANCE);
    if (distance > FARTHEST) return undefined;
    return {
      distance,
      gradient: planesOf(GRADIENT).slice(1),
      material: program.palette[planesOf(TAGS)[1] / UNIT],
    };
  });
  const found = points.map((point, i) => {
    const sample = world.sample(point);
    // A gradient of zero is taken again beside the point.
    const gradient = wanted[i]?.gradient.some(Boolean) ? sample.gradient : [0, 0, 0];
    return sample && { distance: sample.distance, gradient, material: sample.material };
  });
  expect(found).toEqual(wanted);
  expect(points.map((point) => world.distance(point, METRE))).toEqual(
    wanted.map((each) => Math.min(each?.distance ?? METRE, METRE)),
  );
}

describe('short tapes give the bits of the whole one', () => {
  const points = [...rawPoints(25, 1.2), ...rawPoints(5, 6), ...rawPoints(2, 3000)];

  test('in random programs', () => {
    for (const list of [shapeList, shapeListWithFiles])
      for (const lists of fc.sample(fc.tuple(list, list, list), seeded(8 * MORE)))
        expectWholeTape({ shapes: lists.flat() }, points);
  });

  test.each([0, 10_000])('in a painted cave at %i m', (away) => {
    const shapes = cave(400).shapes.map((shape, i) => ({
      ...shape,
      position: shape.position.map((metres) => metres + away),
      material: ['red', 'blue', undefined][i % 3],
    }));
    const around = samplePoints(400 * MORE, 4.5).map(([x, y, z]) =>
      toRawPoint([x + away, y / 2 + away, z + away]),
    );
    expectWholeTape({ cell: 0.2, shapes }, around);
  });

  test('among many small copies', () => {
    const modifiers = [{ op: 'repeat', spacing: [0.05, 0, 0.06], count: [40, 1, 30] }];
    expectWholeTape({ shapes: [{ shape: 'sphere', radius: 0.02, modifiers }] }, [
      ...rawPoints(12, 0.3),
      ...rawPoints(4, 3),
    ]);
  });
});

test('ten thousand million copies answer as the nearest does', () => {
  const modifiers = [{ op: 'repeat', spacing: [1, 0, 1], count: [100_000, 1, 100_000] }];
  const world = solidOf([{ shape: 'sphere', radius: 0.25, modifiers }]);
  expect(fieldAt(world, [7000, 2, 9000])).toBe(1.75);
  expect(world.ground(toRawPoint([7000, 500, 9000])).position[1]).toBe(METRE / 4);
  expect(world.gradient(toRawPoint([7000, 2, 9000])).capped).toBe(false);
});

const between = uniformFrom(11);
const anywhere = (reach) => perAxis(() => between(-reach, reach));
const questions = Array.from({ length: 40 }, () => [toRawPoint(anywhere(5)), anywhere(1)]);
const answersOf = (world, list = questions) =>
  list.map(([point, direction]) => [
    world.sample(point),
    world.contacts(point, METRE / 2),
    world.castRay(point, direction),
    world.castSphere(point, METRE / 4, direction, 2 * METRE),
  ]);

const creations = {
  cave: cave(120),
  rock: { shapes: [{ shape: 'box', size: [0.6, 0.4, 0.5], round: 0.05, material: 'stone' }] },
};
const rockAt = (id) => ({
  id,
  creation: 'rock',
  position: anywhere(5),
  rotation: anywhere(180),
  scale: id % 4 ? 1 : [3, -0.3, 1],
});
const yard = documentOf(creations, {
  placements: [{ id: 0, creation: 'cave' }, ...Array.from({ length: 40 }, (_, i) => rockAt(i + 1))],
});

test('a world answers as the nearest of its placements does alone', () => {
  const world = new SolidWorld(yard);
  const alone = yard.placements.map(
    (placement) => new SolidWorld({ ...yard, placements: [placement] }),
  );
  const nearest = (ask) =>
    alone
      .map(ask)
      .filter(Boolean)
      .sort((a, b) => a.distance - b.distance)[0];
  for (const [point, direction] of questions) {
    expect(world.gradient(point)).toEqual(nearest((each) => each.gradient(point)));
    const hit = world.castRay(point, direction);
    expect(hit).toEqual(nearest((each) => each.castRay(point, direction)));
    if (!hit?.distance) continue;
    expect(world.castRay(point, direction, hit.distance)).toEqual(hit);
    expect(world.castRay(point, direction, hit.distance - 1)).toBeUndefined();
  }
});

test('answers do not depend on what was asked before, or on what the evaluator still holds', () => {
  const [wanted, world] = [answersOf(new SolidWorld(yard)), new SolidWorld(yard)];
  expect(answersOf(world, questions.toReversed()).toReversed()).toEqual(wanted);
  machine().evaluator.empty();
  expect(answersOf(world)).toEqual(wanted);
});

test('after any run of edits a world answers as a new one does', () => {
  const withShapes = (document, shapes) => ({
    ...document,
    creations: { ...document.creations, cave: { ...document.creations.cave, shapes } },
  });
  const reshaped = (change) => (document) =>
    withShapes(document, change(document.creations.cave.shapes));
  const replaced = (change) => (document) => ({
    ...document,
    placements: change(document.placements),
  });
  const edits = [
    reshaped((shapes) => [
      ...shapes,
      { shape: 'sphere', radius: 2, position: [1, 2, 0], material: 'moss' },
    ]),
    reshaped((shapes) => shapes.with(3, { ...shapes[3], scale: 6, material: 'clay' })),
    reshaped((shapes) => [shapes[0], ...shapes.slice(1).toReversed()]),
    reshaped((shapes) => shapes.with(9, { ...shapes[9], smooth: 1.5 })),
    replaced((list) => [
      ...list.slice(0, 20),
      ...Array.from({ length: 60 }, (_, i) => rockAt(100 + i)),
    ]),
    replaced((list) => list.map((each, i) => (i % 2 ? rockAt(each.id) : each))),
    reshaped((shapes) => shapes.slice(1)),
    replaced((list) =>
      list.map((each, i) => (i === 5 ? { ...each, creation: 'cave' } : { ...each, hidden: i > 9 })),
    ),
  ];
  const world = new SolidWorld(yard);
  const some = questions.slice(0, 15);
  let [document, before] = [yard, answersOf(world, some)];
  for (const edit of edits) {
    world.update((document = edit(document)));
    const after = answersOf(world, some);
    expect(after).toEqual(answersOf(new SolidWorld(document), some));
    expect(after).not.toEqual(before);
    before = after;
  }
});

test('an edit prunes nothing again far from itself', () => {
  const document = documentOf({ cave: cave(3000) });
  const world = new SolidWorld(document);
  const points = samplePoints(30, 1).map(([x, y, z]) => toRawPoint([x - 9, y / 2, z - 9]));
  const { pruner } = machine();
  const prunesOf = () => {
    const spy = vi.spyOn(pruner, 'prune');
    for (const point of points) world.distance(point, METRE);
    const { length } = spy.mock.calls;
    spy.mockRestore();
    return length;
  };
  expect(prunesOf()).toBeGreaterThan(10);
  const { shapes } = document.creations.cave;
  const dab = { shape: 'sphere', radius: 0.3, position: [9, 0, 9], smooth: 0.1 };
  world.update({ ...document, creations: { cave: { cell: 0.05, shapes: [...shapes, dab] } } });
  expect(prunesOf()).toBe(0);
});

describe('solids', () => {
  const ball = (x, rest) => ({ shape: 'sphere', radius: 1, position: [x, 0, 0], ...rest });
  const document = documentOf(
    {
      lamp: {
        shapes: [
          ball(0),
          ball(3, { material: 'pane' }),
          { name: 'arm', bake: {}, shapes: [ball(6), ball(9, { material: 'pane' })] },
        ],
      },
    },
    {
      materials: { pane: { glass: {} } },
      placements: [
        { id: 4, creation: 'lamp' },
        { id: 7, creation: 'lamp', position: [0, -10, 0] },
      ],
    },
  );
  const groundsOf = (world, scope) =>
    [0, 3, 6, 9].map((x) => {
      const { placement, solid, position } = world.ground(toRawPoint([x, 20, 0]), FARTHEST, scope);
      return [placement, solid, position[1] / METRE];
    });
  const heightsOf = (...args) => groundsOf(...args).map(([, , height]) => height);
  const raised = (height) => affineOf({ position: [0, height, 0] });

  test('glass and bake groups are met, and named', () => {
    expect(groundsOf(new SolidWorld(document))).toEqual([
      [4, undefined, 1],
      [4, 'pane', 1],
      [4, 'arm', 1],
      [4, 'arm pane', 1],
    ]);
  });

  test('a placement or a group moves with its glass, stays moved through an edit, and goes back', () => {
    const world = new SolidWorld(document);
    expect(heightsOf(world)).toEqual([1, 1, 1, 1]);
    world.move(4, raised(5), 'arm');
    expect(heightsOf(world)).toEqual([1, 1, 6, 6]);
    world.move(4, raised(2));
    world.update(structuredClone(document));
    expect(heightsOf(world)).toEqual([3, 3, 6, 6]);
    world.move(4, undefined, 'arm');
    expect(heightsOf(world)).toEqual([3, 3, 3, 3]);
  });

  test('a placement can be left out, of all queries or of one', () => {
    const world = new SolidWorld(document);
    expect(heightsOf(world, ({ placement, solid }) => placement !== 4 || solid !== 'arm')).toEqual([
      1, 1, -9, 1,
    ]);
    world.leaveOut([4]);
    expect(heightsOf(world)).toEqual([-9, -9, -9, -9]);
    world.leaveOut([]);
    expect(heightsOf(world)).toEqual([1, 1, 1, 1]);
  });

  test('one that does not compile is a fault, and the rest still answer', () => {
    const unread = {
      cell: 0.02,
      shapes: [{ shape: 'mesh', file: 'gone.stl', unread: 'gone.stl is gone' }],
    };
    const world = new SolidWorld({ kiln: 1, creations: { unread, lamp: document.creations.lamp } });
    expect(world.faults).toEqual(['creation "unread": gone.stl is gone']);
    expect(fieldAt(world, [0, 2, 0])).toBe(1);
  });

  test('an unbaked mesh is its triangles, from either side and in each copy', () => {
    heldDigests.set('a quad', {
      positions: Float32Array.of(-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1),
      indices: Uint32Array.of(0, 2, 1, 0, 3, 2),
    });
    const modifiers = [{ op: 'repeat', spacing: [0, 4, 0], count: [1, 2, 1] }];
    const shapes = [{ shape: 'mesh', digest: 'a quad', bake: false, material: 'deck', modifiers }];
    const world = new SolidWorld({
      kiln: 1,
      creations: { sheets: { cell: 0.02, shapes } },
      placements: [{ id: 1, creation: 'sheets', scale: [3, 1, 1] }],
    });
    heldDigests.delete('a quad');
    expect(
      [
        [0, -0.5, 0],
        [6, 8, 0],
        [1, 3, 0.5],
      ].map((point) => fieldAt(world, point)),
    ).toEqual([0.5, 5, 1]);
    expect(world.sample(toRawPoint([1, 3, 0.5]))).toMatchObject({
      exact: true,
      material: 'deck',
      gradient: [0, -UNIT, 0],
    });
    expect(inMetres(world.ground(toRawPoint([2.9, 3, 0])))).toMatchObject({
      distance: 3,
      normal: [0, 1, 0],
    });
    expect(inMetres(world.castRay(toRawPoint([0, 3, 0]), [0, 1, 0]))).toMatchObject({
      distance: 1,
      normal: [0, -1, 0],
    });
    expect(
      inMetres(world.castSphere(toRawPoint([3.3, 2, 0]), toRaw(0.5), [0, -1, 0])).distance,
    ).toBeCloseTo(1.6, 3);
  });
});
