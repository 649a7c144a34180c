import { readFileSync } from 'node:fs';

import { expect, test } from 'vitest';

import { compile } from '../../src/shared/document/compile';
import { readWorld } from '../../src/shared/document/read';
import { creationSchema } from '../../src/shared/document/schema';
import { auditSolid, surfaceOf } from '../../src/shared/mesh/audit/audit';
import { middleOf, pointOf } from '../../src/shared/mesh/audit/surface';
import { bake } from '../support/bake';
import { evaluator } from '../support/field';

const CELL = 0.1;
const ball = (radius, position = [0, 0, 0], keys = {}) => ({
  shape: 'sphere',
  radius,
  position,
  ...keys,
});
const box = (size, position = [0, 0, 0], keys = {}) => ({ shape: 'box', size, position, ...keys });
const cut = { blend: 'subtract' };
const meshOf = (shapes, cell = CELL) => surfaceOf(bake(cell, shapes).chunks);

/** Gives the kinds that were found, each with its places, whose shapes are named. */
function audited(shapes, surface = meshOf(shapes), limits = {}) {
  const { cell = CELL } = limits;
  const { program, bounds } = compile(creationSchema.parse({ cell, shapes }));
  const audit = auditSolid(
    surface,
    { cell, tolerance: cell, ...limits },
    { program, bounds, evaluator },
  );
  const named = (place) => ({ ...place, shape: program.sources[place.source].label });
  const kinds = Object.entries(audit.faults).filter(([, { count }]) => count > 0);
  return {
    ...audit,
    found: Object.fromEntries(kinds.map(([kind, { places }]) => [kind, places.map(named)])),
  };
}

const trianglesOf = ({ indices }) =>
  Array.from({ length: indices.length / 3 }, (_, t) => [...indices.subarray(3 * t, 3 * t + 3)]);
const withTriangles = (surface, change) => ({
  ...surface,
  indices: Uint32Array.from(
    trianglesOf(surface).flatMap((corners, t) => change(corners, middleOf(surface, t), t)),
  ),
});
const withPoints = (surface, change) => ({
  ...surface,
  positions: Float32Array.from(
    Array.from({ length: surface.positions.length / 3 }, (_, v) =>
      change(pointOf(surface, v), v),
    ).flat(),
  ),
});
const together = (a, b) => ({
  positions: Float32Array.from([...a.positions, ...b.positions]),
  indices: Uint32Array.from([...a.indices, ...b.indices.map((v) => v + a.positions.length / 3)]),
});
const apart = (a, b) => Math.hypot(...a.map((x, i) => x - b[i]));
const near = (point) => point.map((x) => expect.closeTo(x, 0));

const PAIR = [ball(0.8, [0, 0, 0], { name: 'left' }), ball(0.8, [3, 0, 0], { name: 'right' })];
const pair = meshOf(PAIR);
const TOP = [3, 0.8, 0];
const onRight = { position: near(TOP), shape: 'sphere "right" (shapes/1)' };
const vertexNear = (surface, point) => {
  const distances = Array.from({ length: surface.positions.length / 3 }, (_, v) =>
    apart(pointOf(surface, v), point),
  );
  return distances.indexOf(Math.min(...distances));
};

test.each([
  ['a ball', [ball(1)]],
  ['a turned box', [box([1, 1.2, 0.8], [0, 0, 0], { rotation: [20, 35, 50] })]],
  ['boxes that touch', [box([1, 1, 1]), box([1, 1, 1], [1, 0, 0])]],
  ['a flush cut', [box([2, 1, 2]), { shape: 'cylinder', radius: 0.5, height: 1, ...cut }]],
  ['a mirrored, squashed ball', [ball(1, [0, 0, 0], { scale: [-1, 0.5, 1.5] })]],
  [
    'a smooth blend, far from the origin',
    [ball(0.6, [900, 0, 0]), ball(0.6, [901, 0, 0], { smooth: 0.3 })],
  ],
])('it is quiet on %s, also for printing', (_name, shapes) => {
  const { found, meshToField, fieldToMesh } = audited(shapes, undefined, { minWall: 0.2 });
  expect(found).toEqual({});
  expect(Math.max(meshToField.distance, fieldToMesh.distance)).toBeLessThan(0.2 * CELL);
});

test.each(['level', 'print', 'prop'])('it is quiet on the template %s', (name) => {
  const { creations } = readWorld(
    name,
    readFileSync(`resources/templates/${name}.world.json`, 'utf8'),
  );
  for (const { shapes, cell: own } of Object.values(creations)) {
    const cell = process.env.KILN_FULL_AUDIT ? own : 3 * own;
    expect(audited(shapes, meshOf(shapes, cell), { cell }).found).toEqual({});
  }
});

test('each hole is one finding, with its edges counted and its shape named', () => {
  const [top, bottom] = [vertexNear(pair, TOP), vertexNear(pair, [0, -0.8, 0])];
  const fan = (vertex) => trianglesOf(pair).filter((corners) => corners.includes(vertex)).length;
  const torn = withTriangles(pair, (corners) =>
    corners.includes(top) || corners.includes(bottom) ? [] : corners,
  );
  const holes = audited(PAIR, torn).found['open-edge'].sort((a, b) => a.source - b.source);
  expect(holes).toMatchObject([
    { count: fan(bottom), shape: 'sphere "left" (shapes/0)' },
    { count: fan(top), ...onRight },
  ]);
});

test('a fin is a non-manifold edge, and two sheets through one vertex a pinch', () => {
  const top = vertexNear(pair, TOP);
  const [a, b] = trianglesOf(pair).find((corners) => corners[0] === top);
  const fin = {
    positions: Float32Array.from([...pair.positions, 3, 0.9, 0]),
    indices: Uint32Array.from([...pair.indices, a, b, pair.positions.length / 3]),
  };
  expect(audited(PAIR, fin).found['non-manifold-edge']).toMatchObject([{ count: 1, ...onRight }]);

  const kissing = [ball(0.8, [3, 1.62, 0]), PAIR[1]];
  const [upper, lower] = kissing.map((shape) => meshOf([shape]));
  const [kept, lost] = [
    vertexNear(upper, TOP),
    vertexNear(lower, TOP) + upper.positions.length / 3,
  ];
  const pinched = withTriangles(together(upper, lower), (corners) =>
    corners.map((v) => (v === lost ? kept : v)),
  );
  const { found } = audited(kissing, pinched);
  expect(found['pinched-vertex']).toMatchObject([{ count: 1, position: near(TOP) }]);
  expect(found['non-manifold-edge']).toBeUndefined();
});

test('flipped triangles are counted exactly, be they a patch or a whole shell', () => {
  for (const reach of [0.25, 2]) {
    let count = 0;
    const turned = withTriangles(pair, (corners, middle) =>
      apart(middle, TOP) < reach && ++count ? corners.toReversed() : corners,
    );
    expect(audited(PAIR, turned).found).toEqual({
      flipped: [expect.objectContaining({ count, shape: onRight.shape })],
    });
  }
});

test('a vertex dragged across its neighbours folds triangles, though every edge is sound', () => {
  const slab = [box([2, 1, 2])];
  const surface = meshOf(slab);
  const dragged = vertexNear(surface, [0, 0.5, 0]);
  const folded = withPoints(surface, ([x, y, z], v) =>
    v === dragged ? [x + 1.7 * CELL, y, z] : [x, y, z],
  );
  expect(audited(slab, folded).found).toEqual({
    folded: [expect.objectContaining({ position: near([0, 0.5, 0]) })],
  });
});

test('shells that pass through each other cross along one ring', () => {
  const shapes = [ball(0.8), ball(0.8, [1, 0, 0])];
  const { crossing } = audited(shapes, together(...shapes.map((shape) => meshOf([shape])))).found;
  const radius = Math.sqrt(0.8 ** 2 - 0.5 ** 2);
  const corner = (sign) => [0.5, sign * radius, sign * radius].map((x) => expect.closeTo(x, 1));
  expect(crossing).toMatchObject([{ bounds: { min: corner(-1), max: corner(1) } }]);
});

test('distances are true lengths both ways, also where the field is less than the distance', () => {
  const squashed = [ball(4, [0, 0, 0], { scale: [0.25, 0.125, 0.25] })];
  const wider = meshOf([{ shape: 'ellipsoid', radii: [1.06, 0.5, 1] }], CELL / 2);
  const { meshToField, fieldToMesh, found } = audited(squashed, wider);
  expect([meshToField.distance, fieldToMesh.distance]).toEqual(
    [0.06, 0.06].map((x) => expect.closeTo(x, 2)),
  );
  expect(Math.abs(meshToField.position[0])).toBeGreaterThan(0.9);
  expect(found).toEqual({});
  expect(Object.keys(audited(squashed, wider, { tolerance: 0.04 }).found)).toEqual([
    'missing',
    'stray',
  ]);
});

test('a spike strays, and a part that the mesh lacks is missing', () => {
  const top = vertexNear(pair, TOP);
  for (const [height, measure] of [
    [0.15, 0.15],
    [0.4, 2 * CELL],
  ]) {
    const spiked = withPoints(pair, (point, v) => (v === top ? [3, 0.8 + height, 0] : point));
    expect(audited(PAIR, spiked).found.stray).toMatchObject([
      { shape: onRight.shape, measure: expect.closeTo(measure, 2) },
    ]);
  }
  expect(audited(PAIR, meshOf([PAIR[0]])).found).toEqual({
    missing: [expect.objectContaining({ shape: onRight.shape, measure: expect.closeTo(3, 1) })],
  });
});

test('a skin over a flush cut strays, though the field is zero all over it', () => {
  const block = box([2, 1, 2]);
  const drilled = [block, { shape: 'cylinder', radius: 0.6, height: 1, ...cut }];
  const skins = audited(drilled, meshOf([block])).found.stray;
  expect(skins.map(({ position }) => position[1]).sort()).toEqual(
    [-0.5, 0.5].map((y) => expect.closeTo(y, 3)),
  );
});

test('a mesh beside a narrow slit is near it, though a step down the slope goes right across', () => {
  const block = box([2, 2, 2]);
  const slit = box([1, 1, 0.004], [0, 0, 0], { ...cut, rotation: [10, 20, 30] });
  const inner = meshOf([box([0.2, 0.2, 0.2])]);
  const shrunk = withPoints(inner, (point) => point.map((x) => 0.3 * x));
  const { meshToField } = audited([block, slit], together(meshOf([block]), shrunk));
  expect(meshToField.distance).toBeLessThan(0.06);
});

test('for printing, a wall under the limit is measured, and one at the limit passes', () => {
  const tube = [
    { shape: 'cylinder', radius: 1, height: 1 },
    { shape: 'cylinder', radius: 0.7, height: 2, ...cut },
  ];
  const surface = meshOf(tube);
  expect(audited(tube, surface, { minWall: 0.3 }).found).toEqual({});
  expect(audited(tube, surface, { minWall: 0.33 }).found).toEqual({
    'thin-wall': [expect.objectContaining({ measure: expect.closeTo(0.3, 2) })],
  });
});

test('for printing, islands and sealed voids have their volumes; a vented hollow is neither', () => {
  const hollow = [box([2, 2, 2]), box([1.4, 1.4, 1.4], [0, 0, 0], cut)];
  const shapes = [...hollow, box([0.5, 0.5, 0.5]), box([1, 1, 0.5], [3, 0, 0])];
  const of = (measure, index) => ({
    measure: expect.closeTo(measure, 3),
    shape: `box (shapes/${index})`,
  });
  const { found } = audited(shapes, undefined, { minWall: 0.1 });
  expect(found).toMatchObject({ island: [of(0.5, 3), of(0.125, 2)], void: [of(1.4 ** 3, 1)] });
  expect(audited(shapes).found).toEqual({});
  const vented = [...hollow, box([0.4, 1, 0.4], [0, 1, 0], cut)];
  expect(audited(vented, undefined, { minWall: 0.1 }).found).toEqual({});
});

test('a mesh with no field is still held against itself', () => {
  const turned = withTriangles(pair, (corners, _middle, t) =>
    t === 7 ? corners.toReversed() : corners,
  );
  const { faults, meshToField } = auditSolid(turned, { cell: CELL, tolerance: CELL });
  expect([faults.flipped.count, meshToField]).toEqual([1, undefined]);
});
