/** What the seams and the shaping blends mean, against answers worked out from the geometry. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

import { EDGES } from '../../src/shared/field/seams';
import { between, samplePoints, seeded } from '../support/arbitrary';
import { distances, materialAt } from '../support/field';

/** At [x, y, 0] the running distance is y, and the wall's is x. */
const floor = { shape: 'plane', material: 'stone' };
const wall = (keys) => ({ shape: 'plane', rotation: [0, 0, -90], ...keys });

function expectSurfaceThrough(shapes, corners) {
  const between = corners
    .slice(1)
    .map(([x, y], i) => [(x + corners[i][0]) / 2, (y + corners[i][1]) / 2]);
  const points = [...corners, ...between].map(([x, y]) => [x, y, 0]);
  expect(distances(shapes, points)).toEqual(points.map(() => expect.closeTo(0, 6)));
}

describe.each([
  ['union', 1, 1],
  ['subtract', 1, -1],
  ['intersect', -1, -1],
])('in a corner of %s', (blend, across, up) => {
  const turned = (corners) => corners.map(([x, y]) => [across * x, up * y]);

  test('a chamfer is flat, and meets each face k from the other', () =>
    expectSurfaceThrough(
      [floor, wall({ blend, smooth: 0.6, edge: 'Chamfer' })],
      turned([
        [0, 2],
        [0, 0.6],
        [0.6, 0],
        [2, 0],
      ]),
    ));

  test('stairs have their number of steps, k high and k deep', () =>
    expectSurfaceThrough(
      [floor, wall({ blend, smooth: 0.6, edge: 'stairs', edgeSteps: 2 })],
      turned([
        [0, 2],
        [0, 0.6],
        [0.3, 0.6],
        [0.3, 0.3],
        [0.6, 0.3],
        [0.6, 0],
        [2, 0],
      ]),
    ));
});

test.each(EDGES.map((seam) => [seam.name, seam]))(
  'the pruner knows the %s seam as it is',
  (edge, seam) => {
    const points = samplePoints(300, 1);
    const law = fc.property(
      between(0.05, 1),
      fc.integer({ min: 1, max: 9 }),
      (smooth, edgeSteps) => {
        distances([floor, wall({ edge, smooth, edgeSteps })], points).forEach((value, i) => {
          const [b, a] = points[i].map(Math.fround);
          const [lower, higher] = [Math.min(a, b), Math.max(a, b)];
          const known = seam.minOf(a, b, smooth, edgeSteps);
          expect(Math.abs(value - known)).toBeLessThan(1e-6);
          expect(lower - known).toBeLessThanOrEqual(seam.sink * smooth + 1e-9);
          if (higher > lower + smooth) expect(value).toBe(lower);
          // At its own level, the result needs each argument only within the halo that the other leaves.
          if (known < lower)
            expect(b - known).toBeLessThanOrEqual(seam.halo(a - known - 1e-9, smooth) + 1e-9);
        });
      },
    );
    fc.assert(law, seeded(10));
  },
);

test.each([
  [
    'a groove',
    { blend: 'groove', blendWidth: 0.4, blendDepth: 0.3 },
    [
      [-2, 0],
      [-0.2, 0],
      [-0.2, -0.3],
      [0.2, -0.3],
      [0.2, 0],
      [2, 0],
    ],
  ],
  [
    'a rib',
    { blend: 'groove', blendWidth: 0.4, blendDepth: -0.3 },
    [
      [-2, 0],
      [-0.2, 0],
      [-0.2, 0.3],
      [0.2, 0.3],
      [0.2, 0],
      [2, 0],
    ],
  ],
  [
    'an emboss',
    { blend: 'emboss', blendDepth: 0.3 },
    [
      [-2, 0.3],
      [0, 0.3],
      [0, 0],
      [2, 0],
    ],
  ],
  [
    'an engraving',
    { blend: 'emboss', blendDepth: -0.3 },
    [
      [-2, -0.3],
      [0, -0.3],
      [0, 0],
      [2, 0],
    ],
  ],
  [
    'a chamfered emboss',
    { blend: 'emboss', blendDepth: 0.4, smooth: 0.1, edge: 'chamfer' },
    [
      [-2, 0.4],
      [-0.1, 0.4],
      [0, 0.3],
      [0, 0.1],
      [0.1, 0],
      [2, 0],
    ],
  ],
  [
    'an emboss under a wider seam',
    { blend: 'emboss', blendDepth: 0.1, smooth: 5 },
    [
      [-2, 0.1],
      [-1, 0.1],
    ],
  ],
  [
    'a morph',
    { blend: 'morph', blendMix: 0.25 },
    [
      [-3, 1],
      [3, -1],
    ],
  ],
])('%s has its profile, and scales with its group', (_name, keys, corners) => {
  expectSurfaceThrough([floor, wall(keys)], corners);
  expectSurfaceThrough(
    [{ scale: 0.5, shapes: [floor, wall(keys)] }],
    corners.map(([x, y]) => [x / 2, y / 2]),
  );
});

test('a pipe is round, and adds nothing else of its shape', () => {
  const points = [
    [0, 0.5, 0],
    [0.3, 0.4, 0],
    [-2, 0, 0],
    [-2, 1, 0],
  ];
  expect(distances([floor, wall({ blend: 'pipe', blendWidth: 1 })], points)).toEqual(
    [0, 0, 0, 1].map((x) => expect.closeTo(x, 6)),
  );
});

test.each([
  [{ blend: 'groove' }, [0, -0.05, 0]],
  [{ blend: 'emboss' }, [-1, 0.05, 0]],
  [{ blend: 'pipe' }, [0, 0.05, 0]],
])("what %j makes has the shape's material, if it has one", (keys, point) => {
  const gilded = [floor, wall({ ...keys, material: 'gold' })];
  expect([
    materialAt(gilded, point),
    materialAt(gilded, [1, 0, 0]),
    materialAt([floor, wall(keys)], point),
  ]).toEqual(['gold', 'stone', 'stone']);
});
