/**
 * Where two colliders meet. A sphere is run along each edge of one core, and held against the other
 * collider wherever its distance has a kink or is least. Those places are the corners of the patch
 * in which two faces overlap, the ends of a capsule's line of contact, or the one point where edges cross.
 */
import { type Affine, mapPoint } from '../../geometry/affine';
import { along, clamp, dot, ORIGIN, scaled, subtract, type Vector } from '../../geometry/vector';
import { type Collider, nearestOn, pointWithin } from '../colliders';
import type { Obstacle } from '../scenery/touch';
import type { Meeting } from './contact';

const AXES = [0, 1, 2] as const;

/** A sphere's core has one, and a capsule's two. */
function cornersOf({ frame, half }: Collider): Vector[] {
  const [xs, ys, zs] = half.map((side) => (side > 0 ? [-side, side] : [0]));
  return xs.flatMap((x) => ys.flatMap((y) => zs.map((z) => mapPoint(frame, [x, y, z]))));
}

/** Between its ends, as shares of the way. Both ends are in the frame of a core with these halves. */
function stopsAlong(from: Vector, to: Vector, half: Vector): number[] {
  const way = subtract(to, from);
  const kinks: number[] = [];
  for (const axis of AXES) {
    for (const side of half[axis] > 0 ? [-half[axis], half[axis]] : [0]) {
      const share = (side - from[axis]) / way[axis];
      if (share > 0 && share < 1) kinks.push(share);
    }
  }
  // Between kinks, the slope of the squared distance is a straight line.
  const slopeAt = (share: number): number =>
    AXES.reduce<number>((sum, axis) => {
      const place = from[axis] + share * way[axis];
      return sum + way[axis] * (place - clamp(place, -half[axis], half[axis]));
    }, 0);
  const shares = [0, ...kinks.sort((a, b) => a - b), 1];
  const slopes = shares.map(slopeAt);
  const i = slopes.findIndex((slope) => slope > 0);
  if (i < 1 || slopes[i - 1] === 0) return kinks;
  const part = slopes[i - 1] / (slopes[i - 1] - slopes[i]);
  return [...kinks, shares[i - 1] + part * (shares[i] - shares[i - 1])];
}

/** The points of one core that are held against another. */
function pointsOf(own: Collider, other: Collider, reach: number): Vector[] {
  const corners = cornersOf(own);
  const local = corners.map((corner) => pointWithin(other.frame, corner));
  const points = [...corners];
  for (let i = 0; i < corners.length; i++) {
    for (let bit = 1; bit < corners.length; bit *= 2) {
      if (i & bit) continue;
      const [from, to] = [local[i], local[i + bit]];
      const isBeside = (axis: number): boolean =>
        Math.max(Math.min(from[axis], to[axis]), -Math.max(from[axis], to[axis])) >
        other.half[axis] + reach;
      if (AXES.some(isBeside)) continue;
      const edge = subtract(corners[i + bit], corners[i]);
      for (const share of stopsAlong(from, to, other.half))
        points.push(along(corners[i], edge, share));
    }
  }
  return points;
}

const axesOf = ({ x, y, z }: Affine): Vector[] => [x, y, z];

function extentOf({ frame: { x, y, z }, half, radius }: Collider, axis: Vector): number {
  const across = half[0] * Math.abs(dot(x, axis)) + half[2] * Math.abs(dot(z, axis));
  return across + half[1] * Math.abs(dot(y, axis)) + radius;
}

/** Of the normals of their faces, the one along which they are farthest apart. It points to the first. */
function partingOf(own: Collider, other: Collider): { normal: Vector; gap: number } {
  const apart = subtract(own.frame.origin, other.frame.origin);
  let best = { normal: ORIGIN, gap: -Infinity };
  for (const axis of [other.frame.y, ...axesOf(other.frame), ...axesOf(own.frame)]) {
    const distance = dot(apart, axis);
    const gap = Math.abs(distance) - extentOf(own, axis) - extentOf(other, axis);
    if (gap > best.gap) best = { normal: scaled(axis, distance < 0 ? -1 : 1), gap };
  }
  return best;
}

const sidesOf = ({ half }: Collider): number => half.filter((side) => side > 0).length;

export function meetingsOf(own: Collider, obstacle: Obstacle, margin: number): Meeting[] {
  const { collider, owner: other } = obstacle;
  const parting = partingOf(own, collider);
  if (parting.gap > margin) return [];
  const reach = own.radius + collider.radius + margin;
  const isSimpler = sidesOf(own) <= sidesOf(collider);
  const areBoth = sidesOf(own) > 1 && sidesOf(collider) > 1;
  const ours = isSimpler ? pointsOf(own, collider, reach) : areBoth ? cornersOf(own) : [];
  const theirs = !isSimpler ? pointsOf(collider, own, reach) : areBoth ? cornersOf(collider) : [];
  const meetings: Meeting[] = [];
  for (const point of ours) {
    const { distance, position, normal } = nearestOn(collider, point);
    const gap = distance - own.radius;
    if (gap <= margin) meetings.push({ other, position, normal, gap });
  }
  for (const point of theirs) {
    const near = nearestOn(own, point);
    const [gap, normal] = [near.distance - collider.radius, scaled(near.normal, -1)];
    if (gap <= margin)
      meetings.push({ other, position: along(point, normal, collider.radius), normal, gap });
  }
  // Where the cores overlap, each point would leave by another face.
  const sunk = meetings.filter(({ gap }) => gap < 1e-9 - own.radius - collider.radius);
  return sunk.length > 0 ? sunk.map((each) => ({ ...each, ...parting })) : meetings;
}
