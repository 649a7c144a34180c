import { defineShape } from '../definition';
import { LENGTH } from '../maths/scalar';
import { margin, metres, size } from '../parameters';
import { product } from '../parts/extent';
import { extrusionBounds, extrusionPiece, extrusionSupport } from '../parts/extrusion';
import { EDGE_COLUMNS, profileDistance, profileSchema } from '../parts/profile';

export const extrude = defineShape({
  name: 'extrude',
  summary: 'A polygon in XY, concave or not and of either winding, centred along Z.',
  parameters: {
    profile: profileSchema(metres).describe('The corners, as [x, y].'),
    depth: size,
    round: margin.default(0).describe('Radius of the rims of both faces, up to half the depth.'),
  },
  fields: { innerZ: LENGTH, round: LENGTH },
  columns: EDGE_COLUMNS,
  lipschitz: 1,
  pack: ({ profile, ...rest }) => [extrusionPiece({ loops: [profile], ...rest })],
  bounds: ({ profile, depth }, level) => extrusionBounds({ loops: [profile], depth }, level),
  support: ({ profile, ...rest }, direction) =>
    extrusionSupport({ loops: [profile], ...rest }, direction),
  distance: ([x, y, z], { innerZ, round }, edges) =>
    product(profileDistance(x, y, edges).plus(round), z.abs().minus(innerZ)).minus(round),
});
