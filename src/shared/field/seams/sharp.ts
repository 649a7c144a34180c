import type { SeamDefinition } from '../definition';

export const sharp: SeamDefinition = {
  name: 'sharp',
  summary: 'The plain minimum: what every seam is at a width of zero.',
  sink: 0,
  fading: 0,
  min: (a, b) => a.min(b),
  minOf: (a, b) => (a < b ? a : b),
  halo: () => 0,
};
