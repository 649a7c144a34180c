import { z } from 'zod';

import { choice, margin, seed, span, stretch } from '../../field/parameters';
import { transformSchema } from '../../field/transform-schema';
import { PATTERN_NAMES } from '../../materials/patterns';
import { keyed } from '../schema-parts';
import { color, share } from './values';

export const variationSchema = keyed({
  pattern: choice(PATTERN_NAMES).default('mottle'),
  size: span
    .optional()
    .describe(
      'Of one patch, grain, ring, vein, brick, tile, plank or cell. Default: as in nature.',
    ),
  color: color
    .optional()
    .describe('sRGB, of the patches, grain, veins or joints. Default: a darker shade, or mortar.'),
  roughness: share.optional().describe('Where that colour is. Default: what suits the pattern.'),
  amount: share.default(1).describe('How strongly it shows in colour and roughness.'),
  variety: share.default(0.5).describe('How much the tone differs from piece to piece.'),
  bump: z.number().min(0).max(4).default(1).describe('Multiplies the depth of its relief.'),
  joint: margin.optional().describe('The width of the joints between pieces.'),
  stretch: stretch.describe(
    'Multiplies `size` along each axis; for bricks, tiles and planks, along and across the rows.',
  ),
  rotation: transformSchema.rotation.describe(
    'Turns it within the creation. Wood runs along Y, and rows lie level.',
  ),
  seed,
  copies: share
    .default(0)
    .describe('How much placements differ in tone. Above 0, each has its own pattern too.'),
});

export type Variation = z.output<typeof variationSchema>;
