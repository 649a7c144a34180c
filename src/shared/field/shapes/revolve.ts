import { sweptAboutY } from '../../geometry/box';
import { hypot } from '../../geometry/portable';
import { EMPTY } from '../bounds';
import { defineShape } from '../definition';
import { length } from '../maths/scalar';
import { margin } from '../parameters';
import { around } from '../parts/extent';
import {
  EDGE_COLUMNS,
  profileBox,
  profileDistance,
  profileSupport,
  turnedEdgesOf,
} from '../parts/profile';
import { edgesNear } from '../parts/profile-narrowing';
import { filledLoops, type Profile, profileParameters } from '../parts/profile-parameters';
import { remembered } from '../parts/remembered';

const loopsOf = remembered((profile: Profile) => filledLoops(profile, true));

export const revolve = defineShape({
  name: 'revolve',
  summary: 'A closed polygon turned about Y.',
  parameters: profileParameters(margin, 'r'),
  fields: {},
  columns: EDGE_COLUMNS,
  lipschitz: 1,
  pack: (profile) => [{ fields: {}, rows: loopsOf(profile).flatMap(turnedEdgesOf) }],
  bounds(profile, level) {
    const corners = loopsOf(profile).flat();
    return corners.length > 0 ? around(sweptAboutY(profileBox(corners)), level) : EMPTY;
  },
  support: (profile, [x, y, z]) => profileSupport(loopsOf(profile).flat(), hypot(x, z), y),
  narrow: ({ rows = [] }, { centre: [x, y, z], radius }, reach) =>
    edgesNear(rows, [hypot(x, z), y], radius, reach),
  distance: ([x, y, z], _fields, edges) => profileDistance(length(x, z), y, edges),
});
