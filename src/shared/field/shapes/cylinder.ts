import { hypot } from '../../geometry/portable';
import { defineShape } from '../definition';
import { LENGTH, length } from '../maths/scalar';
import { margin, size } from '../parameters';
import { aroundCentre, fittedRound, product } from '../parts/extent';

export const cylinder = defineShape({
  name: 'cylinder',
  summary: 'A cylinder along Y.',
  parameters: {
    radius: size,
    height: size,
    round: margin.default(0).describe('Radius of the rims, up to the radius or half the height.'),
  },
  fields: { innerRadius: LENGTH, innerY: LENGTH, round: LENGTH },
  lipschitz: 1,
  pack({ radius, height, round: asked }) {
    const round = fittedRound(asked, [2 * radius, height]);
    return [{ fields: { innerRadius: radius - round, innerY: height / 2 - round, round } }];
  },
  bounds: ({ radius, height }, level) => aroundCentre([radius, height / 2, radius], level),
  support({ radius, height, round: asked }, [x, y, z]) {
    const round = fittedRound(asked, [2 * radius, height]);
    return (radius - round) * hypot(x, z) + (height / 2 - round) * Math.abs(y) + round;
  },
  ball: ({ innerRadius, innerY, round }) => hypot(innerRadius, innerY) + round,
  distance: ([x, y, z], { innerRadius, innerY, round }) =>
    product(length(x, z).minus(innerRadius), y.abs().minus(innerY)).minus(round),
});
