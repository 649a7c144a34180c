import { margin, size, triple } from '../parameters';
import { defineExtruded } from '../parts/extruded-shape';
import { edgeRound, roundedSlab } from '../parts/polygons';
import type { Loop } from '../parts/profile';

export const trapezoid = defineExtruded({
  name: 'trapezoid',
  summary: 'A box whose top has another width along X: a keystone, a dovetail or a roof.',
  parameters: {
    size: triple(size).describe('The width of the bottom, the height and the depth.'),
    topWidth: margin.describe('At 0 the top is a ridge.'),
    round: edgeRound,
  },
  extrusion({ size: [width, height, depth], topWidth, round }) {
    const corners: Loop = [
      [-width / 2, -height / 2],
      [width / 2, -height / 2],
      [topWidth / 2, height / 2],
      [-topWidth / 2, height / 2],
    ];
    return roundedSlab(corners, depth, round);
  },
});
