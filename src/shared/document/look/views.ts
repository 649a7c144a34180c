import { z } from 'zod';

import { LIMITS } from '../../limits';
import { keyed } from '../schema-parts';
import { enabled } from './values';

export const viewsSchema = keyed({
  enabled: enabled(true),
  depth: z
    .int()
    .min(1)
    .max(LIMITS.openingDepth)
    .default(3)
    .describe('How many openings are seen one within another. The next is blank.'),
});
