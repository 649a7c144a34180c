import { defineShape } from '../definition';
import { LENGTH, length } from '../maths/scalar';
import { margin, size } from '../parameters';
import { aroundCentre } from '../parts/extent';

export const capsule = defineShape({
  name: 'capsule',
  summary: 'A rod along Y with round ends.',
  parameters: { radius: size, length: margin.describe('Between the centres of the two caps.') },
  fields: { radius: LENGTH, capY: LENGTH },
  lipschitz: 1,
  pack: ({ radius, length }) => [{ fields: { radius, capY: length / 2 } }],
  bounds: ({ radius, length }, level) => aroundCentre([0, length / 2, 0], radius + level),
  support: ({ radius, length }, [, y]) => radius + (length / 2) * Math.abs(y),
  ball: ({ radius, capY }) => radius + capY,
  distance: ([x, y, z], { radius, capY }) => length(x, y.abs().minus(capY).max(0), z).minus(radius),
});
