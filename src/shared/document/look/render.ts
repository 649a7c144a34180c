import type { z } from 'zod';

import { keyed } from '../schema-parts';
import { aoSchema } from './ao';
import { bloomSchema } from './bloom';
import { exposureSchema } from './exposure';
import { indirectSchema } from './indirect';
import { shadowsSchema } from './shadows';
import { temporalSchema } from './temporal';
import { toonSchema } from './toon';
import { viewsSchema } from './views';

/** By feature. One that is left out has its defaults. */
export const renderSchema = keyed({
  shadows: shadowsSchema.prefault({}).describe('Shadows of the two chief lights.'),
  indirect: indirectSchema
    .prefault({})
    .describe('Light that has bounced, and lamps that walls hide.'),
  ao: aoSchema
    .prefault({})
    .describe("Ambient occlusion, which keeps the sky's light out of creases."),
  temporal: temporalSchema.prefault({}).describe('Smooths edges over several frames.'),
  exposure: exposureSchema.prefault({}).describe('How bright the picture is shown.'),
  bloom: bloomSchema.prefault({}).describe('The glow that a lens puts around what is bright.'),
  toon: toonSchema.prefault({}).describe('Cel shading, with ink outlines.'),
  views: viewsSchema.prefault({}).describe('Screens, mirrors, windows and portals.'),
});

export type RenderSettings = z.output<typeof renderSchema>;

export const DEFAULT_RENDER: RenderSettings = renderSchema.parse({});
