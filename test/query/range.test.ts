/** The stated error: 0.2 mm and a millionth of the shape's size, out to 10 km. */
import fc from 'fast-check';
import { expect, test } from 'vitest';

import { affineOf, mapPoint } from '../../src/shared/geometry/affine';
import { scaled } from '../../src/shared/geometry/vector';
import { FARTHEST, METRE, RANGE } from '../../src/shared/query/answers';
import { samplePoints, seeded } from '../support/arbitrary';
import { inDoubles } from '../support/doubles';
import { programFor, wholeTape } from '../support/field';
import { fieldAt, solidOf } from '../support/queries';
import { SUBJECTS } from '../support/subjects';

const MORE = Number(process.env.KILN_CONFORMANCE ?? 1);

const far = { position: [-9876.54321, 10_000, 9999.123], rotation: [17, 131, -58] };
const near = samplePoints(6 * MORE, 0.9);

/** As a share of what is allowed, for a shape of about `size`. */
function worstError(world, shapes, points, size) {
  const tape = wholeTape(programFor(shapes));
  const errors = points.map((point) => {
    const truth = inDoubles(tape, point);
    return Math.abs(fieldAt(world, point) - Math.min(truth, FARTHEST / METRE));
  });
  return Math.max(...errors) / (2e-4 + 1e-6 * size);
}

test.each(SUBJECTS)('%s keeps the stated error at 10 km, small and large', (_name, shapesOf) => {
  for (const shapes of fc.sample(shapesOf, seeded(MORE))) {
    for (const scale of [0.01, 1, 1000]) {
      const transform = { ...far, scale };
      const moved = [{ shapes, ...transform }];
      const points = near.map((point) => mapPoint(affineOf(transform), point));
      expect(
        worstError(solidOf(moved), moved, points, scale),
        `as a node, times ${scale}`,
      ).toBeLessThan(1);
      expect(
        worstError(solidOf(shapes, transform), moved, points, scale),
        `placed, times ${scale}`,
      ).toBeLessThan(1);
    }
  }
});

test.each(SUBJECTS.filter(([name]) => name.startsWith('shape')))(
  '%s keeps it when seen from 10 km away',
  (_name, shapesOf) => {
    for (const shapes of fc.sample(shapesOf, seeded(MORE))) {
      const points = near.map((point) => scaled(point, 11_000));
      expect(worstError(solidOf(shapes), shapes, points, 1)).toBeLessThan(1);
    }
  },
);

test('a ball of 10 km and one of 1 mm are both true', () => {
  expect(fieldAt(solidOf([{ shape: 'sphere', radius: 10_000 }]), [6000, 8000.5, 0])).toBeCloseTo(
    Math.hypot(6000, 8000.5) - 10_000,
    4,
  );
  expect(solidOf([{ shape: 'sphere', radius: 64 / METRE }]).distance([30, 40, 0])).toBe(-14);
});

test('a sheared placement multiplies distances by its least stretch', () => {
  const world = solidOf([{ shape: 'sphere', radius: 1 }]);
  world.move(1, { x: [1, 0, 0], y: [1, 1, 0], z: [0, 0, 1], origin: [0, 0, 0] });
  expect(fieldAt(world, [0, 0, 3])).toBeCloseTo(Math.sqrt(5) - 1, 4);
});

test('the range is guarded', () => {
  const world = solidOf([{ shape: 'cone', radius: 1, height: 1 }], { position: [1e6, 0, 0] });
  expect(fieldAt(world, [1e6, 1, 0])).toBeCloseTo(0.5, 4);
  expect(fieldAt(world, [1e6, 24_000.5, 0])).toBeCloseTo(24_000, 4);
  expect(world.distance([0, 0, 0])).toBe(FARTHEST);
  expect(world.sample([0, 0, 0])).toBeUndefined();
  for (const x of [RANGE + 1, NaN, -Infinity])
    expect(() => world.distance([x, 0, 0])).toThrow(/within 1000000 m/);
  for (const radius of [-1, NaN, FARTHEST + 1])
    expect(() => world.contacts([0, 0, 0], radius)).toThrow(/from 0 to 25000 m/);
  expect(() => world.castRay([0, 0, 0], [0, 0, 0])).toThrow(/cannot be zero/);
});
