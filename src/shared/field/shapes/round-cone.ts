import { defineShape } from '../definition';
import { margin, size } from '../parameters';
import type { Parameters } from '../program';
import { kernelOf } from '../parts/borrowed-kernel';
import { path } from './path';

function asPath(cone: { radius: number; topRadius: number; length: number }): Parameters {
  const { radius, topRadius, length } = cone;
  const bottom = [0, -length / 2, 0, radius];
  return { points: [bottom, [0, length / 2, 0, topRadius]], curve: false };
}

export const roundCone = defineShape({
  ...kernelOf(path),
  name: 'roundcone',
  summary: 'Two balls on Y and the cone that touches both: a limb, a horn or a drop.',
  parameters: {
    radius: size.describe('Of the lower ball.'),
    topRadius: margin.default(0).describe('Of the upper ball.'),
    length: margin.describe('Between the centres of the two balls.'),
  },
  pack: (cone) => path.pack(asPath(cone)),
  bounds: (cone, level) => path.bounds(asPath(cone), level),
  support: (cone, direction) => path.support(asPath(cone), direction),
});
