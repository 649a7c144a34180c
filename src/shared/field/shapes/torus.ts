import { hypot } from '../../geometry/portable';
import { defineShape } from '../definition';
import { LENGTH, length } from '../maths/scalar';
import { size } from '../parameters';
import { aroundCentre } from '../parts/extent';

export const torus = defineShape({
  name: 'torus',
  summary: 'A ring that lies in XZ.',
  parameters: {
    radius: size.describe('From the centre to the middle of the tube.'),
    tube: size.describe("The tube's radius."),
  },
  fields: { radius: LENGTH, tube: LENGTH },
  lipschitz: 1,
  pack: ({ radius, tube }) => [{ fields: { radius, tube } }],
  bounds: ({ radius, tube }, level) => aroundCentre([radius, 0, radius], tube + level),
  support: ({ radius, tube }, [x, , z]) => radius * hypot(x, z) + tube,
  ball: ({ radius, tube }) => radius + tube,
  distance: ([x, y, z], { radius, tube }) => length(length(x, z).minus(radius), y).minus(tube),
});
