/**
 * Casts a ray or a sphere at one part. It ends only at a change of sign, so it passes through the
 * phantom surfaces that a cut leaves. Its steps do not depend on how far it may go.
 */
import type { Ray, Span } from '../geometry/ray';
import type { Vector } from '../geometry/vector';
import { planeOf } from './descent';
import { NO_OFFSET, Offset } from './offset';
import { type Near, type Part, SKIN } from './part';

/** Only a cast that grazes a surface for a kilometre takes so many. */
const MOST_STEPS = 2 ** 17;

/** Its `distance` is the way travelled. */
export interface Stop extends Near {
  readonly exact: boolean;
}

interface Cast {
  readonly part: Part;
  readonly origin: Vector;
  readonly way: Offset;
  readonly radius: number;
}

/** How far around a sphere's centre it looks for a real surface. */
function sightOf(radius: number): number {
  return radius + Math.max(radius / 8, 4 * SKIN);
}

/** The field's value for a ray, and no more than the true distance for a sphere. */
function gapAt({ part, origin, way, radius }: Cast, t: number): number {
  const point = way.from(origin, t);
  const value = part.leastAt(point, 2 * radius);
  if (radius === 0) return value;
  if (value > radius * part.steepness) return value / part.steepness - radius;
  const looked = sightOf(radius);
  return Math.round((part.nearest(point, looked)?.distance ?? looked) - radius);
}

/** The last whole t that is clear, between one that is and one that is not. */
function lastClear(cast: Cast, [low, high]: Span, [above, below]: Span): number {
  for (let step = 0; high - low > 1; step++) {
    // Chords converge fast on a smooth surface, and halving on any.
    const share = step % 3 === 2 ? 0.5 : (above + 0.5) / (above - below);
    const t = Math.min(Math.max(low + Math.floor(share * (high - low)), low + 1), high - 1);
    const gap = gapAt(cast, t);
    if (gap < 0) {
      high = t;
      below = gap;
    } else {
      low = t;
      above = gap;
    }
  }
  return low;
}

function stopAt({ part, origin, way, radius }: Cast, t: number, exact: boolean): Stop {
  const beyond = way.from(origin, t + 1);
  const near = radius > 0 ? part.nearest(beyond, sightOf(radius)) : undefined;
  if (near) return { ...near, distance: t, exact };
  const normal = planeOf(part.probe(beyond), NO_OFFSET, 1)?.normal ?? way.times(-1);
  const position = normal.from(way.from(origin, t), -radius);
  return { distance: t, position, normal: normal.toVector(), exact };
}

/** The ray's direction has unit length, and all before the span is clear. */
export function march(part: Part, ray: Ray, radius: number, [from, to]: Span): Stop | undefined {
  if (part.pierce && radius <= 2 * SKIN) {
    const near = part.pierce(ray, [from, to + 1]);
    return near && { ...near, distance: Math.round(near.distance), exact: true };
  }
  const { steepness, stride } = part;
  const cast = { part, origin: ray.origin, way: Offset.of(ray.direction), radius };
  const slope = radius > 0 ? 1 : steepness;

  let t = Math.floor(from);
  let gap = gapAt(cast, t);
  if (gap < -SKIN) return stopAt(cast, t, true);
  // How fast the gap closed in the last step.
  let closing = Math.min(slope, 2);
  for (let step = 0; t <= to; step++) {
    if (step === MOST_STEPS) return stopAt(cast, t, false);
    // Going no farther than just behind the surface ahead, it skips no wall that is thinner than a stride.
    const blind = closing > 0 ? Math.min((gap + 2 * SKIN + 1) / closing, stride) : stride;
    const next = t + Math.max(Math.floor(Math.max(gap / slope, blind)), 1);
    const nextGap = gapAt(cast, next);
    if (nextGap < -SKIN)
      return stopAt(cast, gap < 0 ? t : lastClear(cast, [t, next], [gap, nextGap]), true);
    closing = (gap - nextGap) / (next - t);
    t = next;
    gap = nextGap;
  }
  return undefined;
}
