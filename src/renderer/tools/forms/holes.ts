/** Where a new hole goes. */
import { neat } from '../../../shared/document/frames';
import { type Corner, edgesOf, profileBox } from '../../../shared/field/parts/profile';
import type { Knot } from '../../../shared/field/parts/profile-curves';
import { distanceTo } from '../../../shared/field/parts/profile-narrowing';
import { filledLoops, type Profile } from '../../../shared/field/parts/profile-parameters';
import { roundStep } from './initial';

/** Places that are tried, along each side of the profile's box. */
const TRIES = 23;

/** A round hole where the profile has most room: a square, with its corners fully rounded. */
export function newHole(profile: Profile, isTurned: boolean): Knot[] {
  const edges = filledLoops(profile, isTurned).flatMap(edgesOf);
  const { min, max } = profileBox(profile.profile.map(([x, y]) => [x, y]));
  const isInside = ([x, y]: Corner): boolean => {
    const crossed = edges.filter(
      (edge) =>
        edge.y <= y && y < edge.endY && (y - edge.y) * edge.alongX > (x - edge.x) * edge.alongY,
    );
    return crossed.length % 2 === 1;
  };
  const places = Array.from({ length: TRIES ** 2 }, (_, i): Corner => {
    const shares = [(i % TRIES) + 0.5, Math.floor(i / TRIES) + 0.5];
    const [x, y] = shares.map(
      (share, axis) => min[axis] + ((max[axis] - min[axis]) * share) / TRIES,
    );
    return [x, y];
  });
  let best = { place: places[0], room: 0 };
  for (const place of places.filter(isInside)) {
    const room = edges.reduce((least, edge) => Math.min(least, distanceTo(edge, place)), Infinity);
    if (room > best.room) best = { place, room };
  }
  const radius = roundStep((best.room || (max[0] - min[0]) / TRIES) / 2.5);
  const [x, y] = best.place.map((part) => (Math.round((2 * part) / radius) * radius) / 2);
  const left = isTurned ? Math.max(x - radius, 0) : x - radius;
  return [0, 1, 3, 2].map((bits) => [
    neat(bits & 1 ? left + 2 * radius : left),
    neat(bits & 2 ? y + radius : y - radius),
    radius,
  ]);
}
