import type { DistanceMap } from '../definition';
import { absolute } from './booleans';

/** All within `half` of a surface. */
export const wall: DistanceMap<'half'> = {
  distance: (distance, { half }) => distance.abs().minus(half),
  forward(range, { half }) {
    absolute(range);
    range.low -= half;
    range.high -= half;
  },
  backward(needed, { half }) {
    needed.high = Math.max(needed.high + half, 0);
    needed.low = -needed.high;
  },
};
