import { z } from 'zod';

import { size } from '../../field/parameters';
import { keyed } from '../schema-parts';
import { enabled } from './values';

export const aoSchema = keyed({
  enabled: enabled(true),
  radius: size
    .optional()
    .describe(
      "How far off a thing still hides the sky. Default: 15% of the picture's height there, which suits any scale.",
    ),
  strength: z
    .number()
    .min(0)
    .max(4)
    .default(1)
    .describe('1 is as measured. More is darker: the open share is raised to this power.'),
});
