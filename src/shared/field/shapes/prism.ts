import { z } from 'zod';

import { affineOf } from '../../geometry/affine';
import { LIMITS } from '../../limits';
import { size } from '../parameters';
import { defineExtruded } from '../parts/extruded-shape';
import { cornersAround, edgeRound, roundedSlab } from '../parts/polygons';

export const prism = defineExtruded({
  name: 'prism',
  summary: 'A regular polygon along Y, with a flat side towards +Z.',
  parameters: {
    sides: z.int().min(3).max(LIMITS.sides).default(6),
    radius: size.describe('From the axis to a corner.'),
    height: size,
    round: edgeRound,
  },
  turn: affineOf({ rotation: [-90, 0, 0] }),
  extrusion({ sides, radius, height, round }) {
    const corners = cornersAround(new Array<number>(sides).fill(radius), 0.5 / sides - 0.25);
    return roundedSlab(corners, height, round);
  },
});
