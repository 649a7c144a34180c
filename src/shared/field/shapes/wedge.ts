import { size, triple } from '../parameters';
import { defineExtruded } from '../parts/extruded-shape';
import { edgeRound, roundedSlab } from '../parts/polygons';
import type { Loop } from '../parts/profile';

export const wedge = defineExtruded({
  name: 'wedge',
  summary: 'Half of a box: a ramp that rises towards +X.',
  parameters: {
    size: triple(size).describe('Full lengths of the box along X, Y and Z.'),
    round: edgeRound,
  },
  extrusion({ size: [width, height, depth], round }) {
    const corners: Loop = [
      [-width / 2, -height / 2],
      [width / 2, -height / 2],
      [width / 2, height / 2],
    ];
    return roundedSlab(corners, depth, round);
  },
});
