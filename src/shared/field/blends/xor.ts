import { unite } from '../bounds';
import type { BlendDefinition } from '../definition';
import { minimumOf, nearerTags } from '../parts/booleans';

export const xor: BlendDefinition = {
  name: 'xor',
  summary: 'Keeps what lies in exactly one of the two: their union less their intersection.',
  adds: true,
  shapes: true,
  exposes: true,
  ignores: 'above',
  distance: (a, b, min) =>
    min(min(a, b).negated(), min(a.negated(), b.negated()).negated()).negated(),
  tags: nearerTags,
  bounds: unite,
  forward(a, b, { seam }) {
    const min = (x: number, y: number): number => minimumOf(seam, x, y);
    const low = -min(-min(a.low, b.low), -min(-a.high, -b.high));
    a.high = -min(-min(a.high, b.high), -min(-a.low, -b.low));
    a.low = low;
  },
  backward(a, b, needed, { seam }) {
    // The result is as large as the operand nearer to zero, but for the reach of two nested seams.
    const reach = Math.max(-needed.low, needed.high) + 2 * seam.width;
    a.low = b.low = -reach;
    a.high = b.high = reach;
  },
};
