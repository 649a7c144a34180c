import { z } from 'zod';

import { keyed } from '../schema-parts';
import { enabled } from './values';

export const LEAST_RENDER_SCALE = 0.25;

export const temporalSchema = keyed({
  enabled: enabled(true),
  scale: z
    .number()
    .min(LEAST_RENDER_SCALE)
    .max(1)
    .default(1)
    .describe(
      "The share of the picture's width and height at which frames are rendered. Less is quicker, and a still picture still sharpens.",
    ),
});
