import { sweptAboutY } from '../../geometry/box';
import { defineShape } from '../definition';
import { length } from '../maths/scalar';
import { margin } from '../parameters';
import { around } from '../parts/extent';
import {
  EDGE_COLUMNS,
  profileBox,
  profileDistance,
  profileSchema,
  profileSupport,
  turnedEdgesOf,
} from '../parts/profile';

export const revolve = defineShape({
  name: 'revolve',
  summary: 'A closed polygon turned about Y.',
  parameters: { profile: profileSchema(margin).describe('The corners, as [r, y].') },
  fields: {},
  columns: EDGE_COLUMNS,
  lipschitz: 1,
  pack: ({ profile }) => [{ fields: {}, rows: turnedEdgesOf(profile) }],
  bounds: ({ profile }, level) => around(sweptAboutY(profileBox(profile)), level),
  support: ({ profile }, [x, y, z]) => profileSupport(profile, Math.hypot(x, z), y),
  distance: ([x, y, z], _fields, edges) => profileDistance(length(x, z), y, edges),
});
