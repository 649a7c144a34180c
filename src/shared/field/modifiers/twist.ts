import { z } from 'zod';

import { reachFromYAxis, sweptAboutY } from '../../geometry/box';
import { defineWarp } from '../definition';
import { cos, sin } from '../maths/functions';
import { dot, PER_METRE } from '../maths/scalar';

export const twist = defineWarp({
  name: 'twist',
  summary: 'Turns each level of the solid about +Y, by more the higher it is.',
  parameters: { rate: z.number().min(-1e7).max(1e7).meta({ unit: '°/m' }) },
  fields: { turnsPerMetre: PER_METRE },
  pack: ({ rate }) => ({ turnsPerMetre: rate / 360 }),
  warp([x, y, z], { turnsPerMetre }) {
    const turns = y.times(turnsPerMetre);
    const [sine, cosine] = [sin(turns), cos(turns)];
    return [dot([x, z], [cosine, sine.negated()]), y, dot([x, z], [sine, cosine])];
  },
  bounds: (_fields, solid) => sweptAboutY(solid),
  lipschitz({ turnsPerMetre }, region) {
    // Up to a turn, a twist is a shear; this is a shear's largest singular value.
    const shear = 2 * Math.PI * Math.abs(turnsPerMetre) * reachFromYAxis(region);
    return (shear + Math.sqrt(shear * shear + 4)) / 2;
  },
});
