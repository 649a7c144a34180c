/**
 * Where a collider meets the field. A sphere of the collider's radius stands at each corner of its
 * core. Another slides within each patch of its edges and faces, towards whatever is nearest, and so
 * finds a ridge or a post that the corners straddle.
 */
import { mapPoint } from '../../geometry/affine';
import { type Box, centreOf, sizeOf } from '../../geometry/box';
import {
  add,
  along,
  clamp,
  dot,
  magnitude,
  normalized,
  perAxis,
  subtract,
  type Vector,
} from '../../geometry/vector';
import { type Collider, pointWithin } from '../colliders';
import type { Field } from '../scenery/field';
import type { Touch } from '../scenery/touch';
import type { Meeting } from './contact';
import { innerRadiusOf } from './shape';

const MOST_PATCHES_ALONG = 4;
const MOST_SLIDES = 3;

/** In metres. */
const [SLID, LARGE] = [0.002, 0.03];

const known = new WeakMap<Vector, readonly Box[]>();

/** The corners come first. */
function patchesOf(collider: Collider): readonly Box[] {
  const { half } = collider;
  if (known.has(half)) return known.get(half)!;
  const width = Math.max(innerRadiusOf(collider), 0.2);
  const [xs, ys, zs] = half.map((side): [number, number][] => {
    if (side === 0) return [[0, 0]];
    const count = clamp(Math.round(side / width), 1, MOST_PATCHES_ALONG);
    const cut = (i: number): number => side * ((2 * i) / count - 1);
    const spans = Array.from({ length: count }, (_, i): [number, number] => [cut(i), cut(i + 1)]);
    return [[-side, -side], [side, side], ...spans];
  });
  const sidesOf = (box: Box): number => sizeOf(box).filter((side) => side > 0).length;
  const patches = xs
    .flatMap((x) => ys.flatMap((y) => zs.map((z) => [x, y, z])))
    .map((spans) => ({ min: perAxis((i) => spans[i][0]), max: perAxis((i) => spans[i][1]) }))
    .filter((patch) => sidesOf(patch) < 3)
    .sort((a, b) => sidesOf(a) - sidesOf(b));
  return known.set(half, patches).get(half)!;
}

function meetingOf({ owner, position, normal, distance }: Touch, radius: number): Meeting {
  return { other: owner, position, normal, gap: distance - radius };
}

/** A solid names only its nearest point. Leaning away from that finds the other sides of a corner. */
function hiddenBy(
  first: Touch,
  centre: Vector,
  radius: number,
  margin: number,
  field: Field,
): Meeting[] {
  const normals = [first.normal];
  const meetings: Meeting[] = [];
  const isNew = ({ owner, normal }: Touch): boolean =>
    owner === first.owner && normals.every((each) => dot(each, normal) < 0.995);
  while (normals.length < 3) {
    const lean = radius / 2 + margin;
    const from = along(centre, normalized(normals.reduce(add)), lean);
    const hint = field.touches(from, radius + lean + margin).find(isNew);
    if (!hint) break;
    // A small sphere within the large one measures the gap, and cannot meet what that does not.
    const inner = along(centre, hint.normal, -0.75 * radius);
    const touch = field.touches(inner, radius / 4 + margin).find(isNew);
    if (!touch) break;
    normals.push(touch.normal);
    meetings.push(meetingOf(touch, radius / 4));
  }
  return meetings;
}

function slid(collider: Collider, patch: Box, start: Touch, field: Field): Touch {
  let [touch, place] = [start, centreOf(patch)];
  for (let i = 0; i < MOST_SLIDES; i++) {
    const aim = pointWithin(collider.frame, touch.position);
    const next = perAxis((axis) => clamp(aim[axis], patch.min[axis], patch.max[axis]));
    if (magnitude(subtract(next, place)) < SLID || touch.distance < 0) break;
    const touches = field.touches(mapPoint(collider.frame, next), touch.distance + SLID);
    const nearer = touches.find(({ owner }) => owner === start.owner);
    if (!nearer) break;
    [touch, place] = [nearer, next];
  }
  return touch;
}

export function fieldMeetingsOf(collider: Collider, field: Field, margin: number): Meeting[] {
  const { frame, half, radius } = collider;
  const around = field.touches(frame.origin, magnitude(half) + radius + margin);
  if (around.length === 0) return [];
  // The sphere within it pushes the right way even when its corners have passed through a thin wall.
  const inner = innerRadiusOf(collider);
  const meetings = around
    .filter(({ distance }) => inner > radius && distance < inner - radius)
    .map((touch) => meetingOf(touch, inner));
  const patches = patchesOf(collider);
  for (const patch of patches) {
    const [centre, extent] = [mapPoint(frame, centreOf(patch)), magnitude(sizeOf(patch)) / 2];
    const touches = patches.length > 1 ? field.touches(centre, extent + radius + margin) : around;
    for (const first of touches) {
      const touch = extent > 0 ? slid(collider, patch, first, field) : first;
      const isBehind =
        touch.distance < 0 && dot(subtract(frame.origin, touch.position), touch.normal) < 0;
      if (touch.distance - radius > margin || (isBehind && patches.length > 1)) continue;
      meetings.push(meetingOf(touch, radius));
      if (extent === 0 && radius > LARGE)
        meetings.push(...hiddenBy(touch, centre, radius, margin, field));
    }
  }
  return meetings;
}
