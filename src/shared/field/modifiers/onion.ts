import { defineOffset } from '../definition';
import { LENGTH } from '../maths/scalar';
import { size } from '../parameters';

export const onion = defineOffset({
  name: 'onion',
  summary: 'A wall of this thickness, centred on the surface.',
  parameters: { thickness: size },
  fields: { half: LENGTH },
  pack: ({ thickness }) => ({ half: thickness / 2 }),
  distance: (distance, { half }) => distance.abs().minus(half),
  forward(range, { half }) {
    const { low, high } = range;
    range.low = Math.max(low, -high, 0) - half;
    range.high = Math.max(-low, high) - half;
  },
  backward(needed, { half }) {
    needed.high = Math.max(needed.high + half, 0);
    needed.low = -needed.high;
  },
});
