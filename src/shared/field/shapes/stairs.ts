import { z } from 'zod';

import { LIMITS } from '../../limits';
import { size, triple } from '../parameters';
import { defineExtruded } from '../parts/extruded-shape';
import { edgeRound, roundedSlab } from '../parts/polygons';
import type { Corner } from '../parts/profile';

export const stairs = defineExtruded({
  name: 'stairs',
  summary: 'A solid flight of equal steps that rises towards +X.',
  parameters: {
    size: triple(size).describe('Full lengths of the flight along X, Y and Z.'),
    steps: z.int().min(1).max(LIMITS.sides).default(5),
    round: edgeRound,
  },
  extrusion({ size: [run, rise, width], steps, round }) {
    const corner = (along: number, up: number): Corner => [
      run * (along / steps - 0.5),
      rise * (up / steps - 0.5),
    ];
    const treads = Array.from({ length: steps }, (_, i) => steps - i).flatMap((step) => [
      corner(step, step),
      corner(step - 1, step),
    ]);
    return roundedSlab([corner(0, 0), corner(steps, 0), ...treads], width, round);
  },
});
