import { z } from 'zod';

import { ALIGNMENTS } from '../../../assets/recipes';
import { FILE_LIMITS } from '../../../limits';
import { choice, metres, size } from '../../parameters';
import { kernelOf } from '../../parts/borrowed-kernel';
import { extrude } from '../extrude';
import { DEPTH_PARAMETERS, extrudedOutlines, toleranceAt } from './extruded-outlines';
import { defineFileShape, fileName } from './file-shape';

export const text = defineFileShape({
  ...kernelOf(extrude),
  ...extrudedOutlines,
  name: 'text',
  summary: 'Solid letters in XY, which read from +Z.',
  parameters: {
    text: z
      .string()
      .max(FILE_LIMITS.characters)
      .refine((typed) => /\S/.test(typed), 'a text needs a character that shows')
      .meta({ isMultiline: true, description: 'A `\\n` starts a new line.' }),
    height: size.describe('Of a capital letter.'),
    ...DEPTH_PARAMETERS,
    font: fileName('font')
      .optional()
      .describe('A `.ttf`, `.otf`, `.woff` or `.woff2`. Default: Inter SemiBold.'),
    align: choice(ALIGNMENTS).default('centre').describe('Which part of each line is at x = 0.'),
    lineSpacing: z
      .number()
      .positive()
      .max(100)
      .default(1.6)
      .describe('From one baseline to the next, in heights.'),
    letterSpacing: metres.default(0).describe('Added between letters.'),
  },
  file: {
    key: 'font',
    kind: 'font',
    recipe: ({ text, height, align, lineSpacing, letterSpacing }, cell) => ({
      product: 'lettering' as const,
      text,
      height,
      align,
      lineSpacing,
      letterSpacing,
      tolerance: toleranceAt(cell),
    }),
  },
});
