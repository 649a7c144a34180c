import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

import { between, pointWithin, seeded } from '../support/arbitrary';
import { bake, baked } from '../support/bake';

const CELL = 0.1;
const block = { shape: 'box', size: [1.2, 1.2, 1.2], name: 'block' };
const beside = (feature) => [
  { ...block, position: [-2, 0, 0] },
  { ...feature, name: 'feature' },
];
const through = (feature) => [block, { ...feature, name: 'feature', blend: 'subtract' }];

describe.each([
  ['a plate', (t) => beside({ shape: 'box', size: [1, t, 1] }), 2, 0],
  ['foil', (t) => beside({ shape: 'box', size: [1, t / 200, 1] }), 2, 0],
  [
    'a plate made by scaling',
    (t) => beside({ shape: 'box', size: [1, 1, 1], scale: [1, t, 1] }),
    2,
    0,
  ],
  ['a rod', (t) => beside({ shape: 'capsule', radius: t / 2, length: 1.5 }), 2, 0],
  [
    'a three-sided rod',
    (t) =>
      beside({
        shape: 'extrude',
        profile: [
          [0, 0],
          [t, 0],
          [t / 2, 0.87 * t],
        ],
        depth: 1.5,
      }),
    2,
    0,
  ],
  ['a speck', (t) => beside({ shape: 'sphere', radius: t / 2 }), 2, 0],
  [
    'a shell',
    (t) => beside({ shape: 'sphere', radius: 0.6, modifiers: [{ op: 'onion', thickness: t }] }),
    3,
    0,
  ],
  ['a drilled hole', (t) => through({ shape: 'cylinder', radius: t / 2, height: 3 }), 1, 1],
  ['a saw cut', (t) => through({ shape: 'box', size: [3, t, 3] }), 2, 0],
])('%s', (_name, shapesOf, shells, genus) => {
  const anyPose = (thickness, runs, check) =>
    fc.assert(
      fc.property(
        thickness,
        fc.oneof(pointWithin(180), fc.constant([0, 0, 0])),
        pointWithin(0.1),
        (t, rotation, position) =>
          check(baked(CELL, [{ shapes: shapesOf(t), rotation, position }])),
      ),
      seeded(runs),
    );

  test('under a cell thick is kept whole, or warned of by name', () =>
    anyPose(between(0.01, 0.095), 25, (mesh) => {
      const named = mesh.thin.map(({ source }) => mesh.program.sources[source].label);
      if (named.length === 0) expect(mesh).toMatchObject({ shells, genus });
      else expect(named.every((label) => label.includes('"feature"'))).toBe(true);
    }));
});

test('walls, rods and gaps of two and a half cells get no warning', () => {
  const thickness = 2.5 * CELL;
  const shapes = [
    { shape: 'box', size: [2, thickness, 2] },
    { shape: 'capsule', radius: thickness / 2, length: 2 },
    {
      shape: 'cylinder',
      radius: thickness / 2,
      height: 1,
      position: [0.6, 0, 0.6],
      blend: 'subtract',
    },
  ];
  fc.assert(
    fc.property(
      pointWithin(180),
      (rotation) => void expect(bake(CELL, [{ shapes, rotation }]).thin).toEqual([]),
    ),
    seeded(20),
  );
});

test('a finding gives the thickness, and a place inside the feature', () => {
  const [finding] = bake(0.125, [
    { shape: 'box', size: [2, 0.04, 2], position: [0, 0.0625, 0] },
  ]).thin;
  expect(finding).toMatchObject({ kind: 'solid', thickness: expect.closeTo(0.04, 5) });
  expect(Math.abs(finding.position[1] - 0.0625)).toBeLessThan(0.02);
});

test('a clearance between two parts is warned of, and a ball that rests on a floor is not', () => {
  const apart = [block, { ...block, position: [0, 1.21, 0] }];
  expect(bake(CELL, apart).thin).toContainEqual(
    expect.objectContaining({ kind: 'gap', thickness: expect.closeTo(0.01, 5) }),
  );
  expect(bake(0.04, [block, { shape: 'sphere', radius: 0.5, position: [0, 1.1, 0] }]).thin).toEqual(
    [],
  );
});
