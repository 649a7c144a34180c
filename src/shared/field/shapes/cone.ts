import { hypot } from '../../geometry/portable';
import { defineShape } from '../definition';
import { length } from '../maths/scalar';
import { margin, size } from '../parameters';
import { aroundCentre } from '../parts/extent';
import { type Corner, EDGE_COLUMNS, profileDistance, turnedEdgesOf } from '../parts/profile';

export const cone = defineShape({
  name: 'cone',
  summary: 'A cone along Y with its base at the bottom, pointed or cut off.',
  parameters: {
    radius: size.describe('At the bottom.'),
    topRadius: margin.default(0),
    height: size,
  },
  fields: {},
  columns: EDGE_COLUMNS,
  lipschitz: 1,
  pack({ radius, topRadius, height }) {
    const profile: Corner[] = [
      [0, -height / 2],
      [radius, -height / 2],
      [topRadius, height / 2],
      [0, height / 2],
    ];
    return [{ fields: {}, rows: turnedEdgesOf(profile) }];
  },
  bounds({ radius, topRadius, height }, level) {
    const widest = Math.max(radius, topRadius);
    return aroundCentre([widest, height / 2, widest], level);
  },
  support({ radius, topRadius, height }, [x, y, z]) {
    const [outward, top] = [hypot(x, z), (height / 2) * y];
    return Math.max(radius * outward - top, topRadius * outward + top);
  },
  distance: ([x, y, z], _fields, edges) => profileDistance(length(x, z), y, edges),
});
