import { z } from 'zod';

import { choice, metres, seed, span, triple } from '../../field/parameters';
import { transformSchema } from '../../field/transform-schema';
import { ridingKeys } from '../motion/riding';
import { keyed } from '../schema-parts';
import { brightness, color, share } from './values';

const density = z.number().min(0).max(1e4).meta({ unit: '/m' });

const medium = {
  color: color
    .default('#ffffff')
    .describe('sRGB. The share of light that it scatters; black is smoke.'),
  glow: share.default(0.5).describe('How much brighter it is towards a light than away from it.'),
};

export const fogSchema = keyed({
  density: density
    .default(0.01)
    .describe('At `height` and below. 0.01 hides 63% of what is 100 m away.'),
  height: metres.default(0).describe('Where it starts to thin.'),
  falloff: span.default(20).describe('It thins to 37% with each such rise.'),
  ...medium,
});

export const fogVolumeSchema = keyed({
  name: z.string().optional(),
  shape: choice(['box', 'ellipsoid']).default('box'),
  size: triple(span).default([4, 4, 4]).describe('Full lengths, centred on its origin.'),
  ...transformSchema,
  density: density.default(0.25).describe('At its thickest. 0.25 hides 63% of what is 4 m within.'),
  ...medium,
  emission: brightness.default(0).meta({
    unit: 'nits',
    description: 'Glows in its own colour, this brightly where it is opaque.',
  }),
  softness: share
    .default(0.3)
    .describe('The share of the way from its edge to its centre over which it thickens.'),
  noise: share.default(0).describe('Breaks it into wisps.'),
  noiseSize: span.default(2).describe('The width of a wisp.'),
  seed,
  ...ridingKeys,
  hidden: z.boolean().optional().describe('Leaves it out of the view.'),
});

export type Fog = z.output<typeof fogSchema>;
export type FogVolume = z.output<typeof fogVolumeSchema>;

export function isDrawn({ hidden, density }: FogVolume): boolean {
  return !hidden && density > 0;
}
