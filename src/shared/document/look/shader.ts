import { z } from 'zod';

import { fileName } from '../../field/shapes/from-files/file-shape';
import { keyed } from '../schema-parts';

export const shaderSchema = keyed({
  file: fileName('shader').optional().describe('WGSL with a function `material`.'),
  sliders: z
    .record(z.string(), z.number())
    .optional()
    .describe('By name. The file declares them, with their ranges and defaults.'),
});
