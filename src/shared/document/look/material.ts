import { z } from 'zod';

import { isObject, keyed } from '../schema-parts';
import { CLEAR_GLASS, glassSchema } from './glass';
import { shaderSchema } from './shader';
import { textureSchema } from './texture';
import { brightness, color, share } from './values';
import { variationSchema } from './variation';

const keys = keyed({
  color: color.default('#bab4aa').describe('sRGB.'),
  roughness: share.default(0.6),
  metallic: share.default(0),
  specular: share.default(1).describe('0 is purely diffuse.'),
  emission: brightness.default(0).meta({ unit: 'nits', description: 'Glows in its own colour.' }),
  texture: textureSchema
    .optional()
    .describe('PNG or JPEG images, cast onto it from six sides. Each takes the place of a number.'),
  variation: variationSchema.optional().describe('A pattern that needs no file. `{}` is mottled.'),
  shader: shaderSchema.optional().describe('Its own WGSL function, which has the last word.'),
  glass: glassSchema
    .optional()
    .describe(
      'Lets light through. `{}` is window glass: `color` and `roughness` then default to clear and 0.',
    ),
});

export const materialSchema = z.preprocess(
  (value) => (isObject(value) && isObject(value.glass) ? { ...CLEAR_GLASS, ...value } : value),
  keys,
);

export type Material = z.output<typeof materialSchema>;

export const DEFAULT_MATERIAL: Material = materialSchema.parse({});
