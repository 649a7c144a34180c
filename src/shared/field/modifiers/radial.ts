import { z } from 'zod';

import { type Affine, affineOf } from '../../geometry/affine';
import { LIMITS } from '../../limits';
import { defineCopy } from '../definition';

function turns(count: number): Affine[] {
  return Array.from({ length: count }, (_, i) => affineOf({ rotation: [0, (360 * i) / count, 0] }));
}

export const radial = defineCopy({
  name: 'radial',
  summary: 'Whole copies turned evenly about Y.',
  parameters: { count: z.int().min(1).max(LIMITS.radialCount) },
  all: ({ count }) => ({ count, list: () => turns(count) }),
});
