/** What the warps, patterns and grids of copies mean. */
import { describe, expect, test } from 'vitest';

import { compile } from '../../src/shared/document/compile';
import { creationSchema } from '../../src/shared/document/schema';
import { KERNELS } from '../../src/shared/field/kernels';
import { PLANE_GROUPS } from '../../src/shared/field/parts/plane-groups';
import { compose, determinant, mapPoint } from '../../src/shared/geometry/affine';
import { add, magnitude, scaled, subtract } from '../../src/shared/geometry/vector';
import { samplePoints } from '../support/arbitrary';
import { baked } from '../support/bake';
import { distances, programFor, wholeTape } from '../support/field';
import { greatestGap, inFixedPoint } from '../support/targets';

const ball = (radius, ...modifiers) => ({ shape: 'sphere', radius, modifiers });
const bar = (size, ...modifiers) => ({ shape: 'box', size, modifiers });
const copiesOf = (modifier) => {
  const { definition, parameters } = programFor([ball(1, modifier)]).root;
  return definition.all(parameters).list();
};
const R = 2 / Math.PI;

test.each([
  [
    'hollow keeps the outer size',
    ball(1, { op: 'hollow', thickness: 0.2 }),
    [
      [1, 0, 0],
      [0, 0.8, 0],
    ],
  ],
  [
    'elongate keeps the ends',
    ball(1, { op: 'elongate', length: [4, 0, 0] }),
    [
      [3, 0, 0],
      [-2, 1, 0],
      [0.5, 0, 1],
    ],
  ],
  [
    'taper narrows evenly',
    bar([2, 4, 2], { op: 'taper', factor: 0.5, length: 2 }),
    [
      [1, -1.5, 0],
      [0.75, 0, 0],
      [0, 1.5, 0.5],
      [0, 2, 0],
    ],
  ],
  [
    'taper along X',
    bar([2, 2, 2], { op: 'taper', factor: 3, length: 2, axis: 'x' }),
    [
      [0, 2, 0],
      [0.5, 0, 2.5],
    ],
  ],
  [
    'half a turn makes a U',
    bar([0.2, 4, 1], { op: 'bend', angle: 180, length: 2 }),
    [
      [0.1, 0, 0],
      [R - 0.6 * (R + 0.1), 0.8 * (R + 0.1), 0],
      [R + 0.5, R - 0.1, 0],
      [R + 1, -R, 0],
    ],
  ],
  ['a negative angle', bar([0.2, 2, 1], { op: 'bend', angle: -180, length: 2 }), [[-R, R, 0]]],
  [
    'a heading',
    bar([0.2, 2, 0.2], { op: 'bend', angle: 180, length: 2, heading: 90 }),
    [[0, R, -R]],
  ],
  [
    'a heading about X',
    bar([2, 0.2, 0.2], { op: 'bend', angle: 180, length: 2, axis: 'x', heading: 90 }),
    [[R, 0, R]],
  ],
  [
    'no bend',
    bar([1, 2, 1], { op: 'bend', angle: 0, length: 2 }),
    [
      [0.5, 0.9, 0],
      [0.3, 1, 0],
    ],
  ],
  [
    'a bend too slight for float32 to subtract',
    bar([1, 2, 1], { op: 'bend', angle: 1e-4, length: 2 }),
    [
      [0.5, 0.9, 0],
      [0.3, 1, 0],
    ],
  ],
  [
    'logspherical shrinks to its pivot',
    ball(0.2, { op: 'logspherical', ratio: 0.5, count: 3, turn: 90, pivot: [-4, 0, 0] }),
    [
      [0.2, 0, 0],
      [-4, 0.1, -2],
      [-5, 0.05, 0],
    ],
  ],
])('%s', (_name, node, points) => {
  expect(distances([node], points)).toEqual(points.map(() => expect.closeTo(0, 5)));
});

test('a bend keeps the volume of a bar', () => {
  const { volume, faults } = baked(0.03, [
    bar([0.2, 1.5, 0.3], { op: 'bend', angle: 170, length: 1 }),
  ]);
  expect([volume, faults]).toEqual([expect.closeTo(0.09, 3), []]);
});

test('a shrunken copy has true distances, so a dilation is as wide on each', () => {
  const spiral = { op: 'logspherical', ratio: 0.25, count: 2, pivot: [8, 0, 0] };
  const points = [
    [0, 1.5, 0],
    [6, 0.75, 0],
  ];
  expect(distances([ball(1, spiral, { op: 'dilate', amount: 0.5 })], points)).toEqual([0, 0]);
});

describe('copies without end', () => {
  const endless = { op: 'endless', spacing: [0.3, 0, 0.4] };
  const limit = {
    shape: 'cylinder',
    radius: 0.7,
    height: 1,
    position: [30, 0, 0],
    blend: 'intersect',
  };
  const compiled = (...shapes) => compile(creationSchema.parse({ shapes }));

  test.each([
    endless,
    { op: 'wallpaper', group: 'p6m', spacing: [0.7, 0.7], pivot: [0.1, 0, 0.2] },
  ])('of $op bake, within an intersection, as enough of them do', (modifier) => {
    const bounds = { min: [28, 0, -2], max: [32, 0, 2] };
    const [all, enough] = [modifier, { ...modifier, bounds }].map((each) =>
      baked(0.06, [ball(0.17, each), limit]),
    );
    expect(all.triangles).toBeGreaterThan(1000);
    expect(all.solid).toEqual(enough.solid);
  });

  test.each(['subtract', 'xor', 'groove', 'morph'])('can enter by %s, and then be cut', (blend) => {
    const slab = { ...bar([1, 0.3, 1]), material: 'red' };
    const nodes = (modifier) => [
      slab,
      { ...ball(0.17, modifier), blend, material: 'blue' },
      { ...ball(0.3), blend: 'subtract' },
    ];
    const rest = { bounds: { min: [-0.6, -0.6, -0.6], max: [0.6, 0.6, 0.6] } };
    const enough = { ...endless, bounds: { min: [-2, 0, -2], max: [2, 0, 2] } };
    expect(baked(0.06, nodes(endless), rest).solid).toEqual(baked(0.06, nodes(enough), rest).solid);
  });

  test('have no part in a morph that has not begun', () => {
    const rest = { bounds: { min: [-1, -1, -1], max: [1, 1, 1] } };
    const unbegun = { ...ball(0.17, endless), blend: 'morph', blendMix: 0 };
    expect(baked(0.1, [ball(0.5), unbegun], rest).solid).toEqual(
      baked(0.1, [ball(0.5)], rest).solid,
    );
  });

  test('are refused until something limits them', () => {
    expect(() => compiled(ball(0.1, endless))).toThrow(/unbounded.*endless pattern.*"bounds"/);
    expect(() => compiled(ball(0.1, endless, endless), limit)).toThrow(
      'endless: what it repeats has no end either',
    );
  });

  test('keep those on the faces of their own bounds', () => {
    const bounds = { min: [-0.3, 0, 0], max: [0.9, 0, 0] };
    expect(copiesOf({ ...endless, bounds }).map(({ origin }) => origin[0])).toEqual(
      [-0.3, 0, 0.3, 0.6, 0.9].map((x) => expect.closeTo(x, 9)),
    );
  });
});

test('jittered copies fill their ranges, follow the seed, and stay as the count grows', () => {
  const jitter = {
    op: 'jitter',
    spacing: [1, 0, 0],
    count: [200, 1, 1],
    shift: [0.2, 0, 0],
    turn: [0, 30, 0],
    shrink: 0.5,
  };
  const copies = copiesOf(jitter);
  const range = (read) => [Math.min(...copies.map(read)), Math.max(...copies.map(read))];
  expect(range(({ origin }, i) => origin[0] - i)).toEqual([
    expect.closeTo(-0.2, 1),
    expect.closeTo(0.2, 1),
  ]);
  expect(range(({ y }) => y[1])).toEqual([expect.closeTo(0.5, 1), expect.closeTo(1, 1)]);
  expect(range(({ z }) => z[0] / magnitude(z))).toEqual([
    expect.closeTo(-0.5, 1),
    expect.closeTo(0.5, 1),
  ]);
  expect(copiesOf({ ...jitter, count: [9, 1, 1] })).toEqual(copies.slice(0, 9));
  expect(copiesOf({ ...jitter, seed: 1 })[0]).not.toEqual(copies[0]);
});

/** The highest order of a turn, the directions of mirrors, and whether a glide or a centre lies off every mirror. */
const SIGNATURES = {
  p1: '1 0',
  p2: '2 0 centre',
  pm: '1 1',
  pg: '1 0 glide',
  cm: '1 1 glide',
  pmm: '2 2',
  pmg: '2 1 glide centre',
  pgg: '2 0 glide centre',
  cmm: '2 2 glide centre',
  p4: '4 0 centre',
  p4m: '4 4 glide',
  p4g: '4 2 glide centre',
  p3: '3 0 centre',
  p3m1: '3 3 glide',
  p31m: '3 3 glide centre',
  p6: '6 0 centre',
  p6m: '6 6 glide',
};

test.each(Object.keys(PLANE_GROUPS))(
  'wallpaper %s is a group, with the symmetries of that name',
  (group) => {
    const bounds = { min: [-4, -4, 0], max: [4, 4, 0] };
    const copies = copiesOf({ op: 'wallpaper', group, plane: 'xy', spacing: [1, 1.3], bounds });
    const near = copies.filter(({ origin }) => magnitude(origin) < 1.4);
    const same = (a, b) => magnitude(subtract(a, b)) < 1e-6;
    const keyOf = ({ x, y, origin }) =>
      [x, y, origin]
        .flat()
        .map((value) => Math.round(1e5 * value))
        .join();
    const keys = new Set(copies.map(keyOf));
    expect(keys.size).toBe(copies.length);
    expect(near.every((a) => near.every((b) => keys.has(keyOf(compose(a, b)))))).toBe(true);

    const mirrors = copies.filter(
      (copy) => determinant(copy) < 0 && same(mapPoint(copy, copy.origin), [0, 0, 0]),
    );
    const [flips, turns] = [-1, 1].map((sign) =>
      near.filter((copy) => sign * determinant(copy) > 0),
    );
    // A glide's axis passes halfway between a point and its image.
    const isOffMirrors = ({ x, origin }) =>
      !mirrors.some(
        (mirror) =>
          same(mirror.x, x) && same(mapPoint(mirror, scaled(origin, 0.5)), scaled(origin, 0.5)),
      );
    const orderOf = ({ x }) => (x[0] > 0.99 ? 1 : Math.round((2 * Math.PI) / Math.acos(x[0])));
    // A turn's centre is the mean of any orbit.
    const centreOf = (turn) => {
      const orbit = [[0, 0, 0]];
      while (orbit.length < orderOf(turn)) orbit.push(mapPoint(turn, orbit.at(-1)));
      return scaled(orbit.reduce(add), 1 / orbit.length);
    };
    const centres = turns.filter((turn) => orderOf(turn) > 1).map(centreOf);
    const signature = [
      Math.max(...turns.map(orderOf)),
      new Set(mirrors.map((mirror) => keyOf({ ...mirror, origin: [] }))).size,
      ...(flips.some(isOffMirrors) ? ['glide'] : []),
      ...(centres.some(
        (centre) => !mirrors.some((mirror) => same(mapPoint(mirror, centre), centre)),
      )
        ? ['centre']
        : []),
    ];
    expect(signature.join(' ')).toBe(SIGNATURES[group]);
  },
);

describe('patterns', () => {
  const ground = (modifier) => [{ shape: 'plane', modifiers: [modifier] }];
  const points = samplePoints(3000, 100).map(([x, , z]) => [x, 0, z]);
  const mean = (values) => values.reduce((a, b) => a + b) / values.length;
  const correlation = (a, b) => mean(a.map((x, i) => x * b[i])) / mean(a.map((x) => x * x));
  const noise = { op: 'displace', amount: 1, size: 0.5, octaves: 1 };
  const heights = (modifier, by = [0, 0, 0]) =>
    distances(
      ground(modifier),
      points.map((point) => add(point, by)),
    );

  test('noise is centred, smooth within its size, and unrelated beyond that or to another seed', () => {
    const here = heights(noise);
    expect(Math.abs(mean(here))).toBeLessThan(0.03);
    expect(mean(here.map(Math.abs))).toBeCloseTo(0.31, 1);
    expect(correlation(here, heights(noise, [0.05, 0, 0]))).toBeGreaterThan(0.95);
    const others = [
      heights({ ...noise, seed: 1 }),
      ...[1.5, 4, 32].map((x) => heights(noise, [x, 0, 0])),
    ];
    for (const other of others) expect(Math.abs(correlation(here, other))).toBeLessThan(0.08);
    const stretched = { ...noise, stretch: [30, 1, 1] };
    expect(correlation(heights(stretched), heights(stretched, [1.5, 0, 0]))).toBeGreaterThan(0.95);
  });

  test('regular cracks are as wide and as deep as asked', () => {
    const tiles = ground({
      op: 'cells',
      style: 'cracks',
      size: 2,
      depth: 0.1,
      joint: 0.2,
      irregularity: 0,
    });
    const across = [0, 0.8, 0.9, 1, 1.2].map((x) => [x, 0, 0]);
    expect(distances(tiles, across)).toEqual([0, 0, 0.05, 0.1, 0].map((x) => expect.closeTo(x, 5)));
  });

  test.each([noise, { op: 'cells', size: 0.5, depth: 0.2 }, { ...noise, op: 'warp' }])(
    '$op hashes in float32 as it does in whole numbers, thousands of cells out',
    (modifier) => {
      const far = points.slice(0, 60).map((point) => scaled(point, 16).map(Math.fround));
      const exact = inFixedPoint(KERNELS, wholeTape(programFor(ground(modifier))), far);
      // A wrong hash would err by the pattern's whole height.
      expect(greatestGap(distances(ground(modifier), far), exact)).toBeLessThan(5e-3);
    },
  );
});
