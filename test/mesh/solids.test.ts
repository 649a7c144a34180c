/** Solids whose exact measures are known, of the kinds on which field meshers go wrong. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

import { cross, dot, magnitude, perAxis, subtract } from '../../src/shared/geometry/vector';
import { LATTICE_OFFSET } from '../../src/shared/mesh/lattice';
import { pointWithin, seeded } from '../support/arbitrary';
import { bake, baked } from '../support/bake';
import { distances } from '../support/field';

const { PI } = Math;
const box = (size, rest = {}) => ({ shape: 'box', size, ...rest });
const ball = (radius, rest = {}) => ({ shape: 'sphere', radius, ...rest });
const rod = (radius, height, rest = {}) => ({ shape: 'cylinder', radius, height, ...rest });
const touching = [
  box([1, 1, 1], { position: [-0.5, 0, 0] }),
  box([1, 1, 1], { position: [0.5, 0, 0] }),
];
const flushCut = [rod(0.5, 1), rod(0.25, 1, { blend: 'subtract' })];

function expectSolid(mesh, { volume, area, shells = 1, genus = 0, max, within = 0.005 }) {
  expect(mesh).toMatchObject({ faults: [], thin: [], shells, genus });
  expect(Math.abs(mesh.volume / volume - 1)).toBeLessThan(within);
  if (area) expect(Math.abs(mesh.area / area - 1)).toBeLessThan(within);
  if (max) expect(mesh.max).toEqual(max.map((x) => expect.closeTo(x, 2.7)));
}

test.each([
  [
    'faces on round numbers',
    0.125,
    [box([1, 1, 1])],
    { volume: 1, area: 6, max: [0.5, 0.5, 0.5], within: 1e-6 },
  ],
  ['touching boxes', 0.125, touching, { volume: 2, area: 10, within: 1e-6 }],
  ['a flush cut', 1 / 32, flushCut, { volume: (3 * PI) / 16, genus: 1 }],
  [
    'a blend that swells',
    1 / 32,
    [ball(0.5), ball(0.5, { smooth: 0.4 })],
    { volume: 0.288 * PI, max: [0.6, 0.6, 0.6] },
  ],
  [
    'a concave profile',
    1 / 16,
    [
      {
        shape: 'extrude',
        profile: [
          [0, 0],
          [2, 0],
          [2, 2],
          [1, 1],
          [0, 2],
        ],
        depth: 0.5,
      },
    ],
    { volume: 1.5, max: [2, 2, 0.25] },
  ],
  [
    'a cone, with its tip',
    1 / 32,
    [{ shape: 'cone', radius: 0.5, height: 1 }],
    { volume: PI / 12, max: [0.5, 0.5, 0.5] },
  ],
  [
    'a mirroring scale',
    1 / 16,
    [{ scale: [-2, 1, 0.5], shapes: [box([1, 1, 1], { position: [1, 0, 0] })] }],
    { volume: 1, max: [-1, 0.5, 0.25] },
  ],
  [
    'a squashed sphere',
    1 / 64,
    [ball(1, { scale: [2, 0.125, 0.5] })],
    { volume: PI / 6, max: [2, 0.125, 0.5] },
  ],
  [
    'a twisted bar',
    1 / 32,
    [box([1, 2, 0.5], { modifiers: [{ op: 'twist', rate: 180 }] })],
    { volume: 1 },
  ],
  [
    'a repeat off centre',
    1 / 48,
    [
      {
        shapes: [ball(0.25, { position: [0.375, 0, 0] })],
        modifiers: [{ op: 'repeat', spacing: [1, 1, 1], count: [4, 1, 1] }],
      },
    ],
    { volume: PI / 12, shells: 4, max: [3.625, 0.25, 0.25] },
  ],
  [
    '1,728 touching copies',
    0.05,
    [
      box([0.1, 0.1, 0.1], {
        modifiers: [{ op: 'repeat', spacing: [0.1, 0.1, 0.1], count: [12, 12, 12] }],
      }),
    ],
    { volume: 1.728, area: 8.64 },
  ],
  [
    'a sealed hollow',
    1 / 32,
    [ball(0.5, { modifiers: [{ op: 'onion', thickness: 0.2 }] })],
    { volume: (4 / 3) * PI * 0.152, shells: 2 },
  ],
  [
    'a turned ring',
    1 / 32,
    [
      {
        shape: 'revolve',
        profile: [
          [0.5, 0],
          [1, 0],
          [1, 0.5],
          [0.5, 0.5],
        ],
      },
    ],
    { volume: 0.375 * PI, genus: 1 },
  ],
  [
    'a dilated box',
    1 / 32,
    [box([1, 1, 1], { modifiers: [{ op: 'dilate', amount: 0.25 }] })],
    { volume: 2.5 + (3 * PI) / 16 + PI / 48, max: [0.75, 0.75, 0.75] },
  ],
  [
    'a part of 30 mm with a hole of 5',
    0.0004,
    [box([0.03, 0.01, 0.03]), rod(0.0025, 1, { blend: 'subtract' })],
    { volume: 9e-6 - PI * 6.25e-8, genus: 1, within: 2e-4 },
  ],
  [
    'a ball a kilometre out',
    0.02,
    [ball(0.5, { position: [1000, -700, 300] })],
    { volume: PI / 6 },
  ],
])('%s', (_name, cell, shapes, wanted) => expectSolid(baked(cell, shapes), wanted));

test("a plane is cut off at its creation's bounds", () => {
  const mesh = baked(0.1, [{ shape: 'plane' }], {
    bounds: { min: [-1, -0.5, -1], max: [1, 3, 1] },
  });
  expectSolid(mesh, { volume: 2, area: 12, max: [1, 0, 1], within: 1e-6 });
});

test('solids that touch exactly on a plane of the lattice have no wall between them', () => {
  const position = perAxis((i) => (i === 0 ? 0.125 * LATTICE_OFFSET[0] : 0));
  expectSolid(baked(0.125, [{ position, shapes: touching }]), { volume: 2, area: 10 });
  const cut = baked(1 / 32, [{ position: [0, LATTICE_OFFSET[1] / 32, 0], shapes: flushCut }]);
  expectSolid(cut, { volume: (3 * PI) / 16, genus: 1 });
});

describe.each([
  ['a box', [box([1, 0.7, 0.5])], { volume: 0.35, area: 3.1, within: 1e-3 }],
  ['touching boxes', [{ scale: 0.5, shapes: touching }], { volume: 0.25, area: 2.5, within: 1e-3 }],
  ['a flush cut', flushCut, { volume: (3 * PI) / 16, genus: 1 }],
  ['a cone', [{ shape: 'cone', radius: 0.5, height: 1 }], { volume: PI / 12 }],
  [
    'a wedge of 30°',
    [
      {
        shape: 'extrude',
        profile: [
          [0, 0],
          [1, 0],
          [0, 0.6],
        ],
        depth: 0.5,
      },
    ],
    { volume: 0.15, within: 0.01 },
  ],
])('%s, turned any way,', (_name, shapes, wanted) => {
  test('is one whole solid, with no warning', () =>
    fc.assert(
      fc.property(pointWithin(180), pointWithin(1), (rotation, position) =>
        expectSolid(baked(0.04, [{ shapes, rotation, position }]), wanted),
      ),
      seeded(15),
    ));
});

describe('a turned box', () => {
  const shapes = [box([1, 1, 1], { rotation: [20, 30, 0] })];
  const { solid, points, max } = baked(1 / 16, shapes);
  const vectorAt = (array, vertex) => perAxis((i) => array[3 * vertex + i]);

  test('keeps its corners and edges: no triangle cuts one off', () => {
    expect(max).toEqual([0.753441, 0.640856, 0.804998].map((x) => expect.closeTo(x, 3)));
    const centres = Array.from({ length: 4096 }, (_, t) =>
      perAxis(
        (i) =>
          [0, 1, 2].reduce((sum, k) => sum + solid.positions[3 * solid.indices[3 * t + k] + i], 0) /
          3,
      ),
    );
    for (const places of [points, centres])
      expect(Math.max(...distances(shapes, places).map(Math.abs))).toBeLessThan(5e-4);
  });

  test("gives each triangle its own face's normal, so the normals split at every edge", () => {
    for (let i = 0; i < solid.indices.length; i += 3) {
      const corners = [...solid.indices.subarray(i, i + 3)];
      const [a, b, c] = corners.map((vertex) => vectorAt(solid.positions, vertex));
      const area = cross(subtract(b, a), subtract(c, a));
      if (magnitude(area) < 2e-4) continue;
      for (const vertex of corners)
        expect(dot(area, vectorAt(solid.normals, vertex)) / magnitude(area)).toBeGreaterThan(0.99);
    }
  });
});

test("a ball's vertices lie on it, and have one true normal each", () => {
  const { positions, normals, points } = bake(0.1, [ball(0.5)]).solid;
  expect(positions.length).toBe(points.length);
  expect(Math.max(...positions.map((x, i) => Math.abs(x - 0.5 * normals[i])))).toBeLessThan(5e-5);
});

test('each face has its material, up to the crease', () => {
  const shapes = [
    box([1, 1, 1], { material: 'red' }),
    rod(0.3, 2, { blend: 'subtract', material: 'gold' }),
  ];
  const { solid, program } = bake(0.05, shapes);
  solid.materials.forEach((material, vertex) => {
    const inHole =
      Math.abs(solid.normals[3 * vertex + 1]) < 0.5 &&
      Math.hypot(solid.positions[3 * vertex], solid.positions[3 * vertex + 2]) < 0.4;
    expect(program.palette[material]).toBe(inHole ? 'gold' : 'red');
  });
});
