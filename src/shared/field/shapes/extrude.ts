import { defineShape } from '../definition';
import { LENGTH } from '../maths/scalar';
import { metres, size } from '../parameters';
import { around, product } from '../parts/extent';
import {
  EDGE_COLUMNS,
  edgesOf,
  profileBox,
  profileDistance,
  profileSchema,
  profileSupport,
} from '../parts/profile';

export const extrude = defineShape({
  name: 'extrude',
  summary: 'A polygon in XY, concave or not and of either winding, centred along Z.',
  parameters: {
    profile: profileSchema(metres).describe('The corners, as [x, y].'),
    depth: size,
  },
  fields: { capZ: LENGTH },
  columns: EDGE_COLUMNS,
  lipschitz: 1,
  pack: ({ profile, depth }) => [{ fields: { capZ: depth / 2 }, rows: edgesOf(profile) }],
  bounds({ profile, depth }, level) {
    const { min, max } = profileBox(profile);
    return around({ min: [min[0], min[1], -depth / 2], max: [max[0], max[1], depth / 2] }, level);
  },
  support: ({ profile, depth }, [x, y, z]) =>
    profileSupport(profile, x, y) + (depth / 2) * Math.abs(z),
  distance: ([x, y, z], { capZ }, edges) =>
    product(profileDistance(x, y, edges), z.abs().minus(capZ)),
});
