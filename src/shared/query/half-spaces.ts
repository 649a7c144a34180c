import type { HalfSpace } from '../field/bounds';
import { add, cross, dot, scaled, type Vector } from '../geometry/vector';

/** Planes that meet at a smaller sine than this do not meet. */
const PARALLEL = 1e-3;

/** In raw units. */
const ROUNDING = 0.5;

/** The point on all of up to three planes that is nearest to the origin, with each moved `depth` inward. */
function meetingOf([a, b, c]: readonly HalfSpace[], depth: number): Vector | undefined {
  if (!b) return scaled(a.normal, a.offset - depth);
  const line = cross(a.normal, b.normal);
  const third = c?.normal ?? line;
  const volume = dot(line, third);
  if (Math.abs(volume) < (c ? PARALLEL : PARALLEL * PARALLEL)) return undefined;
  const onTwo = add(
    scaled(cross(b.normal, third), (a.offset - depth) / volume),
    scaled(cross(third, a.normal), (b.offset - depth) / volume),
  );
  return c ? add(onTwo, scaled(line, (c.offset - depth) / volume)) : onTwo;
}

/**
 * The point nearest to the origin that lies `depth` within up to three half-spaces, and no deeper
 * within the first. Nothing if they leave no room.
 */
export function nearestWithin(all: readonly HalfSpace[], depth: number): Vector | undefined {
  if (all.length === 1) return meetingOf(all, depth);
  const [a, b, c] = all;
  let nearest: Vector | undefined;
  for (const planes of c ? [[a], [a, b], [a, c], all] : [[a], all]) {
    const point = meetingOf(planes, depth);
    if (!point || (nearest && dot(point, point) >= dot(nearest, nearest))) continue;
    if (all.every(({ normal, offset }) => dot(normal, point) <= offset - depth + ROUNDING))
      nearest = point;
  }
  return nearest;
}
