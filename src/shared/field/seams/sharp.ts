import type { SeamDefinition } from '../definition';

/** The plain minimum: what every seam is at a width of zero. */
export const sharp: SeamDefinition = {
  name: 'sharp',
  min: (a, b) => a.min(b),
  minOf: (a, b) => (a < b ? a : b),
  halo: () => 0,
};
