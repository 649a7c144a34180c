/**
 * Step i of n is the block `max(a - i k/n, b - (n + 1 - i) k/n)`, and the seam is the union of both
 * solids and all blocks. `a - b` tells which block is the nearest.
 */
import { clamp } from '../../geometry/vector';
import type { SeamDefinition } from '../definition';

export const stairs: SeamDefinition = {
  name: 'stairs',
  summary: 'A flight of `edgeSteps` steps, k high and k deep in all.',
  isStepped: true,
  sink: 1,
  // On a tread the result follows one operand alone, so a change passes through whole.
  fading: Infinity,
  min(a, b, width, steps) {
    const lean = a.minus(b).clamp(width.negated(), width).over(width);
    const nearest = lean.plus(1).times(steps).times(0.5).plus(1).floor().clamp(1, steps);
    const rise = width.times(nearest.over(steps));
    const run = width.times(steps.plus(1).minus(nearest).over(steps));
    return a.min(b).min(a.minus(rise).max(b.minus(run)));
  },
  minOf(a, b, width, steps) {
    const nearest = clamp(Math.floor((((a - b) / width + 1) * steps) / 2 + 1), 1, steps);
    const tread = width / steps;
    return Math.min(a, b, Math.max(a - nearest * tread, b - (steps + 1 - nearest) * tread));
  },
  halo: (gap, width) => (gap > width ? 0 : width),
};
