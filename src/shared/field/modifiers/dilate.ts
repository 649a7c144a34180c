import { defineOffset } from '../definition';
import { LENGTH } from '../maths/scalar';
import { metres } from '../parameters';

export const dilate = defineOffset({
  name: 'dilate',
  summary: 'Moves the surface outward; a negative amount shrinks the solid.',
  parameters: { amount: metres },
  fields: { amount: LENGTH },
  pack: ({ amount }) => ({ amount }),
  distance: (distance, { amount }) => distance.minus(amount),
  forward(range, { amount }) {
    range.low -= amount;
    range.high -= amount;
  },
  backward(needed, { amount }) {
    needed.low += amount;
    needed.high += amount;
  },
});
