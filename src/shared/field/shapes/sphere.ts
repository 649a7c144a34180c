import { defineShape } from '../definition';
import { LENGTH, length } from '../maths/scalar';
import { size } from '../parameters';
import { aroundCentre } from '../parts/extent';

export const sphere = defineShape({
  name: 'sphere',
  summary: 'A ball.',
  parameters: { radius: size },
  fields: { radius: LENGTH },
  lipschitz: 1,
  pack: ({ radius }) => [{ fields: { radius } }],
  bounds: ({ radius }, level) => aroundCentre([radius, radius, radius], level),
  support: ({ radius }) => radius,
  ball: ({ radius }) => radius,
  distance: (point, { radius }) => length(...point).minus(radius),
});
