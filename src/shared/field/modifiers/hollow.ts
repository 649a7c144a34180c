import { defineOffset } from '../definition';
import { LENGTH } from '../maths/scalar';
import { size } from '../parameters';

export const hollow = defineOffset({
  name: 'hollow',
  summary: 'Keeps a wall of this thickness inside the surface, so that the outer size holds.',
  parameters: { thickness: size },
  fields: { thickness: LENGTH },
  pack: ({ thickness }) => ({ thickness }),
  distance: (distance, { thickness }) => distance.max(distance.plus(thickness).negated()),
  forward(range, { thickness }) {
    const { low, high } = range;
    range.low = Math.max(low, -high - thickness, -thickness / 2);
    range.high = Math.max(high, -low - thickness);
  },
  backward(needed, { thickness }) {
    needed.high = Math.max(needed.high, -thickness / 2);
    needed.low = -needed.high - thickness;
  },
});
