import { z } from 'zod';

import { keyed } from '../schema-parts';
import { radius, strength } from './bloom';
import { compensation, ev } from './exposure';

export const lensSchema = keyed({
  exposure: keyed({ ev: ev.optional(), compensation: compensation.optional() })
    .optional()
    .describe("In place of the world's."),
  bloom: keyed({
    enabled: z.boolean().optional(),
    strength: strength.optional(),
    radius: radius.optional(),
  })
    .optional()
    .describe("In place of the world's."),
});

export type Lens = z.output<typeof lensSchema>;
