import { expect, test } from 'vitest';

import { uniformFrom } from '../../bench/worlds';
import * as portable from '../../src/shared/geometry/portable';

const RANGES = {
  sin: [[-1000, 1000]],
  cos: [[-1000, 1000]],
  tan: [[-1.5, 1.5]],
  asin: [[-1, 1]],
  acos: [[-1, 1]],
  exp: [[-700, 700]],
  log: [[1e-4, 1e6]],
  log2: [[1e-4, 4]],
  atan2: [
    [-5, 5],
    [-5, 5],
  ],
  hypot: [
    [-5, 5],
    [-1e6, 1e6],
    [0, 1],
  ],
  pow: [
    [0.01, 10],
    [-2, 2],
  ],
};

test.each(Object.entries(RANGES))(
  '%s is within a few bits of the maths library',
  (name, ranges) => {
    const between = uniformFrom(1);
    let worst = 0;
    for (let i = 0; i < 5000; i++) {
      const args = ranges.map(([low, high]) => between(low, high));
      worst = Math.max(worst, Math.abs(portable[name](...args) / Math[name](...args) - 1));
    }
    expect(worst).toBeLessThan(3e-15);
  },
);

test('what can be exact is exact', () => {
  const { atan2, cos, exp, log, log2, pow, sin } = portable;
  for (let n = -60; n <= 60; n++) expect([pow(2, n), log2(2 ** n)]).toEqual([2 ** n, n]);
  expect([sin(0), cos(0), exp(0), log(1), pow(-3, 3), pow(0, 0.5)]).toEqual([0, 1, 1, 0, -27, 0]);
  expect([log(0), log(-1), log(Infinity)]).toEqual([-Infinity, NaN, Infinity]);
  for (const y of [0, -0, 1, -1])
    for (const x of [0, -0, 1, -1]) expect(atan2(y, x)).toBe(Math.atan2(y, x));
});
