import { z } from 'zod';

import { choice, metres, span } from '../../field/parameters';
import { fileName } from '../../field/shapes/from-files/file-shape';
import { keyed } from '../schema-parts';

const image = fileName('texture').optional();

export const textureSchema = keyed({
  color: image.describe("sRGB. Where it is transparent, the material's `color` shows."),
  roughness: image.describe('Grey, or the green of a packed image. White is rough.'),
  metallic: image.describe('Grey, or the blue of a packed image. White is metal.'),
  normal: image.describe('A normal map in tangent space.'),
  emission: image.describe("sRGB. White glows with the material's `emission`."),
  size: span.default(1).describe("The images' width. Their height follows from their pixels."),
  offset: z
    .tuple([metres, metres])
    .default([0, 0])
    .describe(
      "Moves the images to the right and up. Their corner starts at the creation's origin.",
    ),
  sharpness: z
    .number()
    .min(1)
    .max(128)
    .default(12)
    .describe('How abruptly one side gives way to the next on a curve.'),
  bump: z.number().min(0).max(8).default(1).describe("Multiplies the normal map's slopes."),
  normalGreen: choice(['up', 'down'])
    .default('up')
    .describe("Where the normal map's green points: `up` for OpenGL and glTF, `down` for DirectX."),
});

export type Texture = z.output<typeof textureSchema>;
