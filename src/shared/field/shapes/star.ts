import { z } from 'zod';

import { LIMITS } from '../../limits';
import { size } from '../parameters';
import { defineExtruded } from '../parts/extruded-shape';
import { cornersAround, edgeRound, roundedSlab } from '../parts/polygons';

export const star = defineExtruded({
  name: 'star',
  summary: 'A star in XY with a tip towards +Y, centred along Z.',
  parameters: {
    tips: z.int().min(2).max(LIMITS.sides).default(5),
    radius: size.describe('From the centre to a tip.'),
    innerRadius: size.describe('From the centre to a notch.'),
    depth: size,
    round: edgeRound,
  },
  extrusion({ tips, radius, innerRadius, depth, round }) {
    const radii = Array.from({ length: 2 * tips }, (_, i) => (i % 2 ? innerRadius : radius));
    return roundedSlab(cornersAround(radii, 0.25), depth, round);
  },
});
