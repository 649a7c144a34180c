import { z } from 'zod';

import { choice, span, triple } from '../../field/parameters';
import { transformSchema } from '../../field/transform-schema';
import { ridingKeys } from '../motion/riding';
import { keyed } from '../schema-parts';
import { brightness, color, share } from './values';

export const paintSchema = keyed({
  name: z.string().optional(),
  shape: choice(['box', 'ellipsoid']).default('ellipsoid'),
  size: triple(span).default([1, 1, 1]).describe('Full lengths, centred on its origin.'),
  ...transformSchema,
  color: color.default('#c0392b').describe('sRGB.'),
  roughness: share.optional().describe("Without it, the surface's own."),
  metallic: share.optional().describe("Without it, the surface's own."),
  emission: brightness.default(0).meta({ unit: 'nits', description: 'Glows in its own colour.' }),
  opacity: share.default(1),
  softness: share
    .default(0)
    .describe('The share of the way from its edge to its centre over which it thickens.'),
  covers: choice(['all', 'parent'])
    .default('all')
    .describe("Every surface within it, or only its parent's."),
  ...ridingKeys,
  hidden: z.boolean().optional().describe('Leaves it out of the view.'),
});

export type Paint = z.output<typeof paintSchema>;
