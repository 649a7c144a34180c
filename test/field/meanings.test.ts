/** What each shape, blend and modifier means, against answers worked out from the geometry. */
import { describe, expect, test } from 'vitest';

import { samplePoints } from '../support/arbitrary';
import { distanceAt, distances, materialAt } from '../support/field';

const ball = (radius, rest = {}) => ({ shape: 'sphere', radius, ...rest });
const cube = (side, rest = {}) => ({ shape: 'box', size: [side, side, side], ...rest });
const modified = (node, ...modifiers) => ({ shapes: [node], modifiers });
const notched = [
  [0, 0],
  [2, 0],
  [2, 2],
  [1, 1],
  [0, 2],
];

describe.each([
  ['sphere', [ball(1)], [[0, 0, 0], -1], [[3, 4, 0], 4]],
  ['box', [{ shape: 'box', size: [2, 4, 6] }], [[0, 0, 0], -1], [[4, 6, 0], 5]],
  [
    'a rounded box keeps its size',
    [cube(2, { round: 0.5 })],
    [[1, 0, 0], 0],
    [[1, 1, 0], Math.SQRT1_2 - 0.5],
  ],
  ['rounding stops at a ball', [cube(2, { round: 9 })], [[3, 4, 0], 4]],
  ['cylinder', [{ shape: 'cylinder', radius: 1, height: 4 }], [[0, 1.5, 0], -0.5], [[0, 6, 4], 5]],
  [
    'cone',
    [{ shape: 'cone', radius: 3, height: 4 }],
    [[0, 3, 0], 1],
    [[0, -1.5, 0], -0.5],
    [[0, 1, 0], -0.6],
  ],
  [
    'a cut cone',
    [{ shape: 'cone', radius: 1, topRadius: 2, height: 2 }],
    [[1.5, 2, 0], 1],
    [[0, 0, 0], -1],
  ],
  ['capsule', [{ shape: 'capsule', radius: 1, length: 4 }], [[0, 4, 0], 1], [[3, 1, 0], 2]],
  ['torus', [{ shape: 'torus', radius: 3, tube: 1 }], [[0, 0, 3], -1], [[0, 4, 0], 4]],
  [
    'ellipsoid',
    [{ shape: 'ellipsoid', radii: [3, 1, 2] }],
    [[5, 0, 0], 2],
    [[0, 0, 2.5], 0.5],
    [[0, 0, 0], -1],
  ],
  ['plane', [{ shape: 'plane' }], [[7, -2, 9], -2]],
  [
    'extrude',
    [{ shape: 'extrude', profile: notched, depth: 4 }],
    [[1, 2, 0], Math.SQRT1_2],
    [[1, 0.25, 0], -0.25],
    [[1, 0.5, 3], 1],
  ],
  [
    'extrude, wound the other way and closed by hand',
    [{ shape: 'extrude', profile: [[0, 0], ...notched.toReversed()], depth: 4 }],
    [[1, 0.25, 0], -0.25],
  ],
  [
    'revolve has no wall on its axis',
    [
      {
        shape: 'revolve',
        profile: [
          [0, -2],
          [1, -2],
          [1, 2],
          [0, 2],
        ],
      },
    ],
    [[0, 0, 0], -1],
    [[0, 0, 3], 2],
  ],
  [
    'path',
    [
      {
        shape: 'path',
        points: [
          [0, 0, 0, 1],
          [5, 0, 0, 1],
          [5, 5, 0, 1],
        ],
      },
    ],
    [[2, 0, 3], 2],
    [[5, 7, 0], 1],
  ],
  [
    'a tapering path is the hull of its spheres',
    [
      {
        shape: 'path',
        points: [
          [0, 0, 0, 3],
          [5, 0, 0, 0],
        ],
      },
    ],
    [[1.8 + 0.6 + 0.8, 2.4 + 0.8 - 0.6, 0], 1],
  ],
  [
    'a path of one point, or with one sphere in another',
    [
      {
        shape: 'path',
        points: [
          [0, 0, 0, 0.5],
          [0.1, 0, 0, 2],
          [0.1, 0, 0, 2],
        ],
      },
      { shape: 'path', points: [[9, 0, 0, 1]] },
    ],
    [[0.1, 3, 0], 1],
    [[9, 2, 0], 1],
  ],
  [
    'a curve passes through its points',
    [
      {
        shape: 'path',
        curve: true,
        points: [
          [0, 0, 0, 0.1],
          [1, 1, 0, 0.2],
          [3, 0, 0, 0.1],
        ],
      },
    ],
    [[1, 1, 0], -0.2],
    [[3, 0, 0], -0.1],
  ],

  ['subtract', [ball(2), ball(1, { blend: 'subtract' })], [[0, 0, 0], 1], [[1.75, 0, 0], -0.25]],
  ['intersect', [ball(2), ball(1, { blend: 'intersect' })], [[3, 0, 0], 2]],
  [
    'xor',
    [ball(2), ball(2, { blend: 'xor', position: [3, 0, 0] })],
    [[1.5, 0, 0], 0.5],
    [[4, 0, 0], -1],
  ],
  ['paint', [ball(2), ball(9, { blend: 'paint' })], [[3, 0, 0], 1]],
  ['smooth union', [ball(1), ball(1.2, { smooth: 0.5 })], [[2, 0, 0], 0.8 - 0.09 / 2]],
  [
    'smooth intersection',
    [ball(1), ball(1.2, { smooth: 0.5, blend: 'intersect' })],
    [[2, 0, 0], 1 + 0.09 / 2],
  ],
  [
    "smooth is in the parent's metres",
    [{ scale: 2, shapes: [ball(1), ball(2, { scale: 0.5, smooth: 0.4 })] }],
    [[3, 0, 0], 1 - 0.2],
  ],
  [
    'a list starts empty',
    [ball(5, { blend: 'subtract' }), ball(5, { blend: 'intersect' }), ball(1)],
    [[2, 0, 0], 1],
  ],
  [
    'a group folds alone',
    [ball(1), { shapes: [ball(1, { position: [5, 0, 0] }), ball(3, { blend: 'subtract' })] }],
    [[0, 0, 0], -1],
  ],
  [
    'a hidden node is out',
    [ball(1), ball(3, { hidden: true }), ball(3, { blend: 'subtract', hidden: true })],
    [[2, 0, 0], 1],
  ],

  [
    'scale, then X, Y and Z, then position',
    [
      {
        scale: 2,
        rotation: [90, 90, 0],
        position: [0, 0, 5],
        shapes: [ball(0.5, { position: [0, 1, 0] })],
      },
    ],
    [[2, 0, 5], -1],
  ],
  [
    'a quaternion of any length',
    [{ rotation: [0, 0, 3, 3], shapes: [ball(0.5, { position: [1, 0, 0] })] }],
    [[0, 1, 0], -0.5],
  ],
  [
    'uneven scale multiplies by the smallest factor',
    [ball(1, { scale: [-4, 0.5, 1] })],
    [[8, 0, 0], 0.5],
  ],

  [
    'mirror keeps what crosses it',
    [modified(ball(1, { position: [-0.5, 0, 0] }), { op: 'mirror', axis: 'x' })],
    [[0.5, 0, 0], -1],
    [[-0.5, 0, 0], -1],
  ],
  [
    'repeat keeps whole copies',
    [modified(ball(2), { op: 'repeat', spacing: [-1, 0, 0], count: [3, 5, 1] })],
    [[-5, 0, 0], 1],
    [[3, 0, 0], 1],
    [[-1, 0, 0], -2],
  ],
  [
    'radial',
    [modified(ball(0.5, { position: [2, 0, 0] }), { op: 'radial', count: 3 })],
    [[-1, 0, Math.sqrt(3)], -0.5],
  ],
  [
    'twist turns about +Y',
    [modified(ball(0.5, { position: [2, 1, 0] }), { op: 'twist', rate: 90 })],
    [[0, 1, -2], -0.5],
  ],
  [
    'onion',
    [modified(ball(1), { op: 'onion', thickness: 0.2 })],
    [[1, 0, 0], -0.1],
    [[0, 0, 0], 0.9],
  ],
  [
    'modifiers apply in order, before the transform',
    [
      {
        ...modified(ball(1), { op: 'dilate', amount: -0.5 }, { op: 'onion', thickness: 0.2 }),
        scale: 2,
      },
    ],
    [[1, 0, 0], -0.2],
  ],
])('%s', (_name, shapes, ...answers) => {
  test.each(answers)('at %j is %f', (point, distance) => {
    expect(distanceAt(shapes, point)).toBeCloseTo(distance, 5);
  });
});

test.each([[[1, 0.5, 0.3]], [[1, 0.05, 1]], [[0.02, 1, 0.02]]])(
  'an ellipsoid of %j is a true distance',
  (radii) => {
    // A point of the surface, moved out along its normal.
    const offsets = [0, 0.01, 0.3, 5];
    const points = samplePoints(200, 1).map((direction, i) => {
      const unit = direction.map((part) => part / Math.hypot(...direction));
      const normal = unit.map((part, axis) => part / radii[axis]);
      return unit.map(
        (part, axis) =>
          part * radii[axis] + (offsets[i % 4] * normal[axis]) / Math.hypot(...normal),
      );
    });
    distances([{ shape: 'ellipsoid', radii }], points).forEach((distance, i) => {
      expect(distance).toBeCloseTo(offsets[i % 4], 4);
    });
  },
);

test('a closed curve through points of a circle stays near it', () => {
  const ring = (count) =>
    Array.from({ length: count + 1 }, (_, i) => (2 * Math.PI * (i % count)) / count).map((a) => [
      Math.cos(a),
      0,
      Math.sin(a),
    ]);
  const path = { shape: 'path', curve: true, points: ring(8).map((point) => [...point, 0.1]) };
  // Straight segments would stray by 0.076.
  expect(Math.max(...distances([path], ring(64)))).toBeLessThan(-0.09);
});

describe('materials', () => {
  const red = cube(2, { material: 'red' });
  const hole = (x, rest = {}) => ball(0.5, { position: [x, 1, 0], blend: 'subtract', ...rest });

  test("a node with none takes its group's", () => {
    const shapes = [
      { material: 'wood', shapes: [{ shapes: [ball(1)] }] },
      ball(1, { position: [5, 0, 0] }),
    ];
    expect([materialAt(shapes, [1, 0, 0]), materialAt(shapes, [6, 0, 0])]).toEqual([
      'wood',
      undefined,
    ]);
  });

  test("a cut face takes the cutter's, or else that of what was cut", () => {
    const shapes = [red, hole(-0.3, { material: 'gold' }), hole(0.3)];
    expect(materialAt(shapes, [-0.3, 0.5, 0])).toBe('gold');
    // Nearer to the gold cut than to any face of the box.
    expect(materialAt(shapes, [0.3, 0.5, 0])).toBe('red');
    expect(materialAt(shapes, [1, 0, 0])).toBe('red');
    expect(
      materialAt([red, ball(1.2, { blend: 'intersect', material: 'gold' })], [0.85, 0.85, 0]),
    ).toBe('gold');
  });

  test('paint reaches inside, and covers a face that it ends on', () => {
    const shapes = [
      red,
      cube(2, { position: [1, 0, 0], blend: 'paint', material: 'blue' }),
      hole(0.5),
    ];
    expect(
      [
        [0.5, 0.5, 0],
        [0.5, 0, 1],
        [-0.5, 0, 1],
      ].map((point) => materialAt(shapes, point)),
    ).toEqual(['blue', 'blue', 'red']);
  });

  test('on a face that two shapes share, the later one shows', () => {
    const shapes = [
      { rotation: [0, 0, 30], shapes: [red, cube(2, { material: 'blue', position: [0.1, 0, 0] })] },
    ];
    const onTop = samplePoints(50, 0.8).map(([x, , z]) => [
      x * Math.cos(Math.PI / 6) - 0.5,
      x * 0.5 + Math.cos(Math.PI / 6),
      z,
    ]);
    expect(new Set(onTop.map((point) => materialAt(shapes, point)))).toEqual(new Set(['blue']));
  });
});
