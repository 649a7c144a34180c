import { describe, expect, test } from 'vitest';

import { uniformFrom } from '../../bench/worlds';
import { affineOf, mapDirection, mapPoint } from '../../src/shared/geometry/affine';
import { magnitude, perAxis, subtract } from '../../src/shared/geometry/vector';
import { METRE, toRaw, toRawPoint, UNIT } from '../../src/shared/query/answers';
import { fieldAt, inMetres, solidOf } from '../support/queries';

const close = (numbers, digits = 3) => numbers.map((n) => expect.closeTo(n, digits));
const floor = { shape: 'box', size: [20, 1, 20], position: [0, -0.5, 0], material: 'earth' };

describe('a ball over a floor', () => {
  const world = solidOf([
    floor,
    { shape: 'sphere', radius: 1, position: [0, 3, 0], material: 'gold' },
  ]);

  test('a sample has the distance, the gradient and the material', () => {
    expect(world.sample(toRawPoint([2, 3, 0]))).toEqual({
      placement: 1,
      solid: undefined,
      distance: METRE,
      exact: true,
      capped: false,
      steepness: 1,
      gradient: [UNIT, 0, 0],
      material: 'gold',
    });
    expect(world.sample(toRawPoint([0, -0.25, 0]))).toMatchObject({
      distance: -METRE / 4,
      exact: true,
      material: 'earth',
    });
    expect(world.sample(toRawPoint([2, 3, 0]), METRE - 1)).toBeUndefined();
    expect(world.distance(toRawPoint([2, 3, 0]), 100)).toBe(100);
  });

  test('rays and spheres stop where geometry says', () => {
    const origin = toRawPoint([-5, 3.6, 0]);
    expect(inMetres(world.castRay(origin, [3, 0, 0]))).toMatchObject({
      distance: expect.closeTo(4.2, 4),
      position: close([-0.8, 3.6, 0]),
      normal: close([-0.8, 0.6, 0]),
      exact: true,
      material: 'gold',
    });
    const across = Math.sqrt(1.5 ** 2 - 0.6 ** 2);
    expect(inMetres(world.castSphere(origin, METRE / 2, [1, 0, 0]))).toMatchObject({
      distance: expect.closeTo(5 - across, 4),
      position: close([-across / 1.5, 3.4, 0]),
      normal: close([-across / 1.5, 0.4, 0]),
    });
    expect(world.castRay(origin, [1, 0, 0], toRaw(4.19))).toBeUndefined();
    expect(world.castRay(origin, [0, 1, 0])).toBeUndefined();
    expect(world.castRay(toRawPoint([0, 3, 0]), [0, 1, 0]).distance).toBe(0);
  });

  test('a sphere that rests on the floor slides along it', () => {
    expect(
      world.castSphere(toRawPoint([-5, 0.5, 0]), METRE / 2, [1, 0, 0], 8 * METRE),
    ).toBeUndefined();
  });

  test('ground, sight and overlap', () => {
    expect(world.ground(toRawPoint([0, 9, 0])).position).toEqual([0, 4 * METRE, 0]);
    expect(world.ground(toRawPoint([0, 1.5, 0])).position).toEqual([0, 0, 0]);
    expect(world.ground(toRawPoint([11, 9, 0]))).toBeUndefined();
    const sees = (from, to) => world.sees(toRawPoint(from), toRawPoint(to));
    expect(sees([-5, 3, 0], [5, 3, 0])).toEqual({ answer: false, exact: true });
    expect(sees([-5, 0, 0], [-1, 3, 0])).toEqual({ answer: true, exact: true });
    const overlaps = (radius) => world.overlaps(toRawPoint([5, 1, 0]), radius);
    expect([overlaps(METRE), overlaps(METRE + 1)]).toEqual([
      { answer: false, exact: true },
      { answer: true, exact: true },
    ]);
  });
});

describe.each([
  ['flush with a thick wall', 0.4, 0.4, {}],
  ['flush with a thin wall', 0.04, 0.04, {}],
  ['a little deeper than the wall', 0.2, 0.3, {}],
  [
    'flush with a thin wall, turned and far away',
    0.04,
    0.04,
    { rotation: [10, 37, 5], position: [9000, 20, -7000] },
  ],
])('a doorway whose cutter is %s', (_name, thickness, depth, placement) => {
  const world = solidOf(
    [
      { shape: 'box', size: [8, 4, thickness], position: [0, 2, 0] },
      { shape: 'box', size: [1, 2.2, depth], position: [0, 1.1, 0], blend: 'subtract' },
      floor,
    ],
    placement,
  );
  const frame = affineOf(placement);
  const at = (...point) => toRawPoint(mapPoint(frame, point));
  const through = mapDirection(frame, [0, 0, 1]);

  test('reads as near, and says that this is a bound', () => {
    expect(world.sample(at(0, 1, 0.05))).toMatchObject({ exact: false });
    expect(world.distance(at(0, 1, 0.05))).toBeLessThan(toRaw(0.16));
    expect(world.overlaps(at(0, 1, 0.05), toRaw(0.4))).toEqual({ answer: false, exact: false });
  });

  test('lets a ray and a sphere through, and stops a sphere that is too wide at the jambs', () => {
    expect(world.sees(at(0.1, 1, -3), at(-0.1, 1.2, 3)).answer).toBe(true);
    expect(world.castSphere(at(0, 1, -2), toRaw(0.45), through, 4 * METRE)).toBeUndefined();
    const hit = inMetres(world.castSphere(at(0.1, 1, -2), toRaw(0.5), through));
    expect(hit.distance).toBeCloseTo(2 - thickness / 2 - 0.3, 3);
    expect(hit.normal).toEqual(close(mapDirection(frame, [-0.8, 0, -0.6]), 2));
  });

  test('has contacts at the true distance of its jambs, lintel and floor, and no others', () => {
    const between = uniformFrom(3);
    const wrong = [];
    for (let i = 0; i < 150; i++) {
      const [x, y, z] = [between(-0.49, 0.49), between(0.01, 2.19), between(-0.5, 0.5)];
      const truth = Math.min(
        y,
        Math.hypot(Math.min(0.5 - Math.abs(x), 2.2 - y), Math.max(Math.abs(z) - thickness / 2, 0)),
      );
      const found = inMetres(world.contacts(at(x, y, z), toRaw(0.35))[0])?.distance ?? 0.35;
      if (Math.abs(found - Math.min(truth, 0.35)) > 5e-4) wrong.push({ x, y, z, truth, found });
    }
    expect(wrong).toEqual([]);
  });
});

test('a contact has the true distance where uneven scale shrinks the field', () => {
  const world = solidOf([{ shape: 'box', size: [1, 1, 1] }], { scale: [8, 1, 1] });
  expect(fieldAt(world, [4.5, 0, 0])).toBe(0.5 / 8);
  expect(world.sample(toRawPoint([4.5, 0, 0])).exact).toBe(false);
  expect(world.contacts(toRawPoint([4.5, 0, 0]), toRaw(0.4))).toEqual([]);
  expect(inMetres(world.contacts(toRawPoint([4.3, 0, 0]), toRaw(0.4))[0])).toMatchObject({
    distance: expect.closeTo(0.3, 3),
    normal: close([1, 0, 0]),
  });
});

test('no cast passes through a sheet that is thinner than a cell', () => {
  const world = solidOf([{ shape: 'box', size: [50, 50, 0.001] }]);
  const between = uniformFrom(5);
  for (let i = 0; i < 100; i++) {
    const origin = toRawPoint([between(-1, 1), between(-1, 1), between(-2, -0.001)]);
    const hit = world.castRay(origin, [between(-3, 3), between(-3, 3), 1]);
    expect(inMetres(hit).position[2]).toBeCloseTo(-0.0005, 4);
  }
});

test.each([
  ['terrain', { shape: 'heightmap', file: 'hills.png', width: 3, height: 1 }],
  [
    'noise',
    { shape: 'sphere', radius: 1, modifiers: [{ op: 'displace', amount: 0.2, size: 0.4 }] },
  ],
  [
    'a twist',
    {
      shape: 'box',
      size: [2, 0.6, 2],
      rotation: [0, 0, 80],
      modifiers: [{ op: 'twist', rate: 120 }],
    },
  ],
  ['a sampled mesh', { shape: 'mesh', file: 'ring.stl', scale: 2 }],
  ['text', { shape: 'text', text: 'B8', height: 1.5, depth: 0.3, rotation: [90, 0, 0] }],
])('on %s, the ground is the first change of sign, and a sphere lands touching', (_name, shape) => {
  const world = solidOf([shape]);
  const between = uniformFrom(7);
  let landed = 0;
  for (let i = 0; i < 30; i++) {
    const [x, z] = [between(-0.9, 0.9), between(-0.9, 0.9)];
    let height = 2;
    while (height > -2 && fieldAt(world, [x, height, z]) > -1e-4) height -= 0.004;
    const ground = inMetres(world.ground(toRawPoint([x, 2, z])));
    expect(Math.abs((ground?.position[1] ?? -2) - height)).toBeLessThan(0.005);
    const hit = inMetres(world.castSphere(toRawPoint([x, 2, z]), toRaw(0.1), [0, -1, 0]));
    if (ground) expect(hit.distance).toBeLessThan(ground.distance - 0.099);
    if (!hit) continue;
    landed++;
    expect(fieldAt(world, hit.position)).toBeCloseTo(0, 3);
    expect(
      magnitude(
        subtract(
          hit.position,
          perAxis((axis) => [x, 2 - hit.distance, z][axis]),
        ),
      ),
    ).toBeCloseTo(0.1, 2);
  }
  expect(landed).toBeGreaterThan(5);
});
