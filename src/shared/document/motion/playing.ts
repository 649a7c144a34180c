import { z } from 'zod';

import { LIMITS } from '../../limits';
import { keyed } from '../schema-parts';
import { keysSchema, repeatSchema } from './keys';

export const playingSchema = keyed({
  clip: z.string().optional().describe("One of its creation's `clips`."),
  keys: keysSchema
    .optional()
    .describe(
      'Move the whole placement, along and about its own axes. Its scale does not stretch them.',
    ),
  repeat: repeatSchema.describe('After the last of `keys`. A clip has its own.'),
  speed: z.number().min(-1000).max(1000).default(1).describe('Of the clip and the keys.'),
  offset: z
    .number()
    .min(-LIMITS.seconds)
    .max(LIMITS.seconds)
    .default(0)
    .meta({ unit: 's', description: 'How far into them it starts.' }),
});

export type Playing = z.output<typeof playingSchema>;
