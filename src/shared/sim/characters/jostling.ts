import { along, normalized, type Vector } from '../../geometry/vector';
import { raised } from '../directions';
import type { Touch } from '../scenery/touch';
import type { Character } from './character';

/** Of two upright capsules. Its distance is from the first one's axis. */
export function touchBetween(own: Character, other: Character, reach: number): Touch | undefined {
  const ours = own.build;
  const theirs = other.build;
  const x = own.position[0] - other.position[0];
  const z = own.position[2] - other.position[2];
  const most = reach + theirs.radius;
  if (x * x + z * z > most * most) return undefined;
  const rise = own.position[1] - other.position[1];
  const above = rise + ours.radius - (theirs.height - theirs.radius);
  const below = rise + ours.height - ours.radius - theirs.radius;
  const y = above > 0 ? above : Math.min(below, 0);
  const apart = Math.sqrt(x * x + y * y + z * z);
  if (apart > most) return undefined;
  // One that is exactly above another, or in its place, slips off to one side.
  const normal: Vector = normalized([x === 0 && z === 0 ? 0.05 : x, y, z]);
  const height =
    above > 0 ? theirs.height - theirs.radius : below < 0 ? theirs.radius : theirs.height / 2;
  const position = along(raised(other.position, height), normal, theirs.radius);
  return { distance: apart - theirs.radius, position, normal, owner: other };
}
