import { z } from 'zod';

import { fileName } from '../../field/shapes/from-files/file-shape';
import { PANE_LIMITS } from '../../limits';
import { anyCase, keyed } from '../schema-parts';
import { nameIn } from './faces';

const INPUT_SCHEMAS = [
  keyed({ type: z.literal('camera'), camera: nameIn('cameras') }),
  keyed({ type: z.literal('image'), file: fileName('texture').optional() }),
  keyed({ type: z.literal('video'), file: fileName('video').optional() }),
  keyed({ type: z.literal('pane'), pane: nameIn('shaderPanes') }),
] as const;

const pixels = z.int().min(1).max(PANE_LIMITS.side);

export const shaderPaneSchema = keyed({
  file: fileName('shader').optional().describe('WGSL with one or more `@pass` functions.'),
  size: z
    .tuple([pixels, pixels])
    .default([640, 360])
    .describe("Each pass's width and height in pixels."),
  sliders: z
    .record(z.string(), z.number())
    .optional()
    .describe('By name. The file declares them, with their ranges and defaults.'),
  images: z
    .record(z.string(), anyCase('type', z.discriminatedUnion('type', INPUT_SCHEMAS)))
    .optional()
    .describe('By the name that the file declares. Default: the camera or the pane of that name.'),
});

export type ShaderPane = z.output<typeof shaderPaneSchema>;

/** What a screen or a shader pane can take its picture from. */
export type Input = z.output<(typeof INPUT_SCHEMAS)[number]>;
