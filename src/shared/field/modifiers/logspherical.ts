import { z } from 'zod';

import { type Affine, affineOf, mapDirection } from '../../geometry/affine';
import { log, pow } from '../../geometry/portable';
import { subtract } from '../../geometry/vector';
import { LIMITS } from '../../limits';
import { defineCopy } from '../definition';
import { degrees, metres, triple } from '../parameters';

const parameters = {
  ratio: z.number().min(0.1).max(10).describe("Each copy's size, as a share of the one before."),
  count: z
    .int()
    .min(1)
    .max(LIMITS.scaledCount)
    .describe('Copies beyond the limit of a scale factor are left out.'),
  turn: degrees(-360, 360).default(0).describe('About Y, from each copy to the next.'),
  pivot: triple(metres)
    .default([0, 0, 0])
    .describe('The point that they shrink to and turn about.'),
};

type Spiral = z.output<z.ZodObject<typeof parameters>>;

function countOf({ ratio, count }: Spiral): number {
  return Math.min(count, 1 + Math.floor(log(LIMITS.scale) / Math.abs(log(ratio))));
}

function nth({ ratio, turn, pivot }: Spiral, n: number): Affine {
  const linear = affineOf({ scale: pow(ratio, n), rotation: [0, turn * n, 0] });
  return { ...linear, origin: subtract(pivot, mapDirection(linear, pivot)) };
}

export const logspherical = defineCopy({
  name: 'logspherical',
  summary:
    'Whole copies at even steps in the logarithm of their distance from a point: nested shells, ' +
    'or with a turn a spiral.',
  parameters,
  all(own) {
    const count = countOf(own);
    return { count, list: () => Array.from({ length: count }, (_, n) => nth(own, n)) };
  },
  scales(own) {
    const last = pow(own.ratio, countOf(own) - 1);
    return { low: Math.min(last, 1), high: Math.max(last, 1) };
  },
});
