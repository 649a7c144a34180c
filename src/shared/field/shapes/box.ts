import { magnitude, scaled } from '../../geometry/vector';
import { defineShape } from '../definition';
import { LENGTH } from '../maths/scalar';
import { margin, size, triple } from '../parameters';
import { aroundCentre, fittedRound, product } from '../parts/extent';

export const box = defineShape({
  name: 'box',
  summary: 'A box. Rounding cuts inward, so the size holds.',
  parameters: {
    size: triple(size).describe('Full lengths along X, Y and Z.'),
    round: margin.default(0).describe('Radius of the edges, up to half the shortest side.'),
  },
  fields: { innerX: LENGTH, innerY: LENGTH, innerZ: LENGTH, round: LENGTH },
  lipschitz: 1,
  pack(parameters) {
    const round = fittedRound(parameters.round, parameters.size);
    const [innerX, innerY, innerZ] = parameters.size.map((side) => side / 2 - round);
    return [{ fields: { innerX, innerY, innerZ, round } }];
  },
  bounds: (parameters, level) => aroundCentre(scaled(parameters.size, 0.5), level),
  support({ size: sides, round: asked }, direction) {
    const round = fittedRound(asked, sides);
    return sides.reduce((sum, side, i) => sum + (side / 2 - round) * Math.abs(direction[i]), round);
  },
  ball: ({ innerX, innerY, innerZ, round }) => magnitude([innerX, innerY, innerZ]) + round,
  distance: ([x, y, z], { innerX, innerY, innerZ, round }) =>
    product(x.abs().minus(innerX), y.abs().minus(innerY), z.abs().minus(innerZ)).minus(round),
});
