import { z } from 'zod';

import { size } from '../../field/parameters';
import { keyed } from '../schema-parts';

/** What a material of glass has in place of the usual defaults. */
export const CLEAR_GLASS = { color: '#f2faf6', roughness: 0 };

export const glassSchema = keyed({
  ior: z
    .number()
    .min(1)
    .max(3)
    .default(1.5)
    .describe('The index of refraction: 1.33 for water, 2.4 for diamond.'),
  depth: size
    .default(0.1)
    .describe("The thickness at which white light has taken the material's `color`."),
});
