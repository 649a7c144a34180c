import { z } from 'zod';

import { keyed } from '../schema-parts';
import { enabled, share } from './values';

export const strength = share.describe('The share of all light that the lens scatters.');

export const radius = z
  .number()
  .min(0.01)
  .max(0.5)
  .describe("How far it is scattered, as a share of the picture's height.");

export const bloomSchema = keyed({
  enabled: enabled(true),
  strength: strength.default(0.03),
  radius: radius.default(0.2),
});

export type BloomSettings = z.output<typeof bloomSchema>;
