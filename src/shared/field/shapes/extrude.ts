import { defineShape } from '../definition';
import { LENGTH } from '../maths/scalar';
import { margin, metres, size } from '../parameters';
import { product } from '../parts/extent';
import {
  type Extrusion,
  extrusionBounds,
  extrusionPiece,
  extrusionSupport,
} from '../parts/extrusion';
import { EDGE_COLUMNS, profileDistance } from '../parts/profile';
import { edgesNear } from '../parts/profile-narrowing';
import { filledLoops, type Profile, profileParameters } from '../parts/profile-parameters';
import { remembered } from '../parts/remembered';

const extrusionOf = remembered(
  ({ depth, round, ...profile }: Profile & Omit<Extrusion, 'loops'>): Extrusion => ({
    loops: filledLoops(profile, false),
    depth,
    round,
  }),
);

export const extrude = defineShape({
  name: 'extrude',
  summary: 'A polygon in XY, concave or not and of either winding, centred along Z.',
  parameters: {
    depth: size,
    round: margin.default(0).describe('Radius of the rims of both faces, up to half the depth.'),
    ...profileParameters(metres, 'x'),
  },
  fields: { innerZ: LENGTH, round: LENGTH },
  columns: EDGE_COLUMNS,
  lipschitz: 1,
  pack: (parameters) => [extrusionPiece(extrusionOf(parameters))],
  bounds: (parameters, level) => extrusionBounds(extrusionOf(parameters), level),
  support: (parameters, direction) => extrusionSupport(extrusionOf(parameters), direction),
  narrow: ({ fields, rows = [] }, { centre: [x, y], radius }, reach) =>
    edgesNear(rows, [x, y], radius, Math.max(reach, fields.round)),
  distance: ([x, y, z], { innerZ, round }, edges) =>
    product(profileDistance(x, y, edges).plus(round), z.abs().minus(innerZ)).minus(round),
});
