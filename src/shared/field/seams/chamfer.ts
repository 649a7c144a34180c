import type { SeamDefinition } from '../definition';

export const chamfer: SeamDefinition = {
  name: 'chamfer',
  summary: 'A flat bevel that meets each surface k from the other: `min(a, b, (a + b - k) / 2)`.',
  sink: 1 / 2,
  // A seam halves a change, and moves a value by at most its width.
  fading: 57,
  min: (a, b, width) => a.min(b).min(a.plus(b).minus(width).times(0.5)),
  minOf: (a, b, width) => Math.min(a, b, (a + b - width) / 2),
  halo: (gap, width) => width - Math.min(Math.max(gap, 0), width),
};
