import { z } from 'zod';

import { size } from '../../field/parameters';
import { keyed } from '../schema-parts';
import { color, enabled, share } from './values';

const outlineSchema = keyed({
  width: z.number().min(0).max(12).default(2).meta({
    unit: 'px',
    description: 'In a picture 1,080 pixels high, and in proportion in others. 0 draws no lines.',
  }),
  color: color
    .optional()
    .describe("An ink, which is lit as the surface is. Default: the surface's colour, darkened."),
  crease: z
    .number()
    .min(10)
    .max(180)
    .default(50)
    .meta({ unit: '°', description: 'A fold that is sharper than this gets a line.' }),
  distance: size
    .optional()
    .describe('Lines have faded away this far from the eye. Default: never.'),
});

export const toonSchema = keyed({
  enabled: enabled(false),
  bands: z.int().min(1).max(8).default(2).describe('The tones on the side that faces a light.'),
  softness: share.default(0.05).describe('The share of a band that blends into the next.'),
  highlight: share.default(0.6).describe('The strength of the spot on glossy surfaces.'),
  rim: share.default(0.3).describe('The strength of the light along lit edges.'),
  outline: outlineSchema.prefault({}),
});
