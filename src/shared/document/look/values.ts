/** The kinds of value that the look of a world is written in. */
import { z } from 'zod';

import { metres, triple } from '../../field/parameters';

export const point = triple(metres);
export const share = z.number().min(0).max(1);
export const brightness = z.number().min(0).max(1e12);

export const color = z
  .string()
  .regex(/^#([0-9a-fA-F]{3}){1,2}$/, 'must be a colour in hex, such as "#b8b0a0"');

export const lightColor = color
  .default('#ffffff')
  .describe('The hue alone: it does not dim the light.');

export const direction = triple(metres).refine(
  (parts) => Math.hypot(...parts) > 1e-9,
  'a direction cannot be zero',
);

/** Every feature's settings start with it. */
export function enabled(byDefault: boolean): z.ZodDefault<z.ZodBoolean> {
  return z.boolean().default(byDefault);
}
