import type { SeamDefinition } from '../definition';

export const round = {
  name: 'round',
  summary: 'A fillet: `min(a, b) - max(k - |a - b|, 0)² / 4k`.',
  sink: 1 / 4,
  // A seam that moves a value by s scales a change by at most 1 - √(s/k): e^-2.45 or less a width.
  fading: 16,
  min(a, b, width) {
    // Ordered by one comparison, so that where a equals b the gradient is still the mean of theirs.
    const second = b.below(a);
    const [lower, higher] = [second.choose(b, a), second.choose(a, b)];
    const overlap = width.minus(higher.minus(lower)).max(0);
    return lower.minus(overlap.times(overlap.over(width.times(4))));
  },
  minOf(a, b, width) {
    const overlap = width - Math.abs(a - b);
    const lower = a < b ? a : b;
    return overlap > 0 ? lower - (overlap * overlap) / (4 * width) : lower;
  },
  halo(gap, width) {
    if (gap <= 0) return width;
    return gap >= width ? 0 : width + gap - 2 * Math.sqrt(width * gap);
  },
} satisfies SeamDefinition;
