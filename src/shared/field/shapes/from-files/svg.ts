import { size } from '../../parameters';
import { kernelOf } from '../../parts/borrowed-kernel';
import { extrude } from '../extrude';
import { DEPTH_PARAMETERS, extrudedOutlines, toleranceAt } from './extruded-outlines';
import { defineFileShape, fileName } from './file-shape';

export const svg = defineFileShape({
  ...kernelOf(extrude),
  ...extrudedOutlines,
  name: 'svg',
  summary: 'What an SVG paints, centred in XY and given a depth.',
  parameters: {
    file: fileName('drawing').describe('An `.svg`.'),
    width: size.optional().describe('Of what it paints. Default: as the file has it.'),
    ...DEPTH_PARAMETERS,
  },
  file: {
    key: 'file',
    kind: 'drawing',
    recipe: ({ width }, cell) => ({
      product: 'drawing' as const,
      width,
      tolerance: toleranceAt(cell),
    }),
  },
});
