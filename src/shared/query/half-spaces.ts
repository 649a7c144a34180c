import { Offset } from './offset';

/** The points p with `normal·p <= level`. The normal has unit length. */
export class Plane {
  constructor(
    readonly normal: Offset,
    readonly level: number,
  ) {}

  /** Negative for a point outside. */
  depthOf(point: Offset): number {
    return this.level - this.normal.dot(point);
  }

  /** The nearest point that lies so deep. */
  footOf(point: Offset, depth = 0): Offset {
    return point.plus(this.normal, this.depthOf(point) - depth);
  }
}

/** Planes that meet at a smaller sine than this do not meet. */
const PARALLEL = 1e-3;

/** In raw units. */
const ROUNDING = 0.5;

/** The point nearest to the origin that lies `depth` behind each of two or three planes. */
function meetingOf(depth: number, a: Plane, b: Plane, c?: Plane): Offset | undefined {
  const line = a.normal.cross(b.normal);
  const third = c?.normal ?? line;
  const volume = line.dot(third);
  if (Math.abs(volume) < (c ? PARALLEL : PARALLEL * PARALLEL)) return undefined;
  const first = (a.level - depth) / volume;
  const second = (b.level - depth) / volume;
  const last = c ? (c.level - depth) / volume : 0;
  const p = b.normal.cross(third);
  const q = third.cross(a.normal);
  return new Offset(
    line.x * last + p.x * first + q.x * second,
    line.y * last + p.y * first + q.y * second,
    line.z * last + p.z * first + q.z * second,
  );
}

function fits(point: Offset, planes: readonly Plane[], depth: number): boolean {
  for (const plane of planes) if (plane.depthOf(point) < depth - ROUNDING) return false;
  return true;
}

/**
 * The point nearest to the origin that lies `depth` within up to three half-spaces, and no deeper
 * within the first. Nothing if they leave no room.
 */
export function nearestWithin(all: readonly Plane[], depth: number): Offset | undefined {
  const a = all[0];
  const onFace = a.normal.times(a.level - depth);
  if (all.length === 1 || fits(onFace, all, depth)) return onFace;
  let nearest: Offset | undefined;
  for (let i = 1; i < all.length; i++) {
    const onEdge = meetingOf(depth, a, all[i]);
    if (onEdge && fits(onEdge, all, depth) && !(nearest && nearest.size <= onEdge.size))
      nearest = onEdge;
  }
  return nearest ?? (all.length > 2 ? meetingOf(depth, a, all[1], all[2]) : undefined);
}
