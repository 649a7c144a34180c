/** Follows the field's gradient to a surface, which counts only once a point just behind it has been found solid. */
import type { Vector } from '../geometry/vector';
import { FARTHEST } from './answers';
import { nearestWithin, Plane } from './half-spaces';
import { NO_OFFSET, type Offset } from './offset';
import { type Near, type Part, type Probe, SKIN } from './part';

/** In raw units: how far behind a surface it is confirmed, and how far that may be missed. */
export const DEPTH = 16;
export const DEEPEST = 128;

/** In raw units, of a value. */
const ROUNDING = 2;

export const MOST_STEPS = 8;

/** A plane replaces an older one whose normal has a greater cosine with its own. */
const ALIKE = 0.999;
/** The least cosine at which a surface is met squarely. */
const SQUARELY = 0.98;

/** The side of the surface that is sought, as a probe at `offset` from the point sees it. */
export function planeOf(
  { value, gradient }: Probe,
  offset: Offset,
  sign: number,
): Plane | undefined {
  const slope = gradient.size;
  if (slope === 0) return undefined;
  const normal = gradient.times(sign / slope);
  return new Plane(normal, normal.dot(offset) - (sign * value) / slope);
}

export function withPlane(plane: Plane, older: readonly Plane[]): Plane[] {
  const planes = [plane];
  for (const each of older)
    if (planes.length < 3 && each.normal.dot(plane.normal) < ALIKE) planes.push(each);
  return planes;
}

/** @param offset From the point to the surface, which lies in `plane`. */
export function nearOf(point: Vector, offset: Offset, plane: Plane, sign: number): Near {
  const { size } = offset;
  // A point that counts as outside may yet be within the skin.
  const distance = size < DEEPEST && offset.dot(plane.normal) > 0 ? -sign * size : sign * size;
  const normal = size < DEPTH ? plane.normal.toVector(sign) : offset.toVector(-1 / distance);
  return { distance, position: offset.from(point), normal };
}

export function nearer(a: Near | undefined, b: Near): Near {
  return a && Math.abs(a.distance) <= Math.abs(b.distance) ? a : b;
}

/**
 * Aims just behind the surface that the field points to. Where that is not solid, the field there
 * gives one more plane to get behind, so an edge or a corner is met exactly. From inside, it looks
 * for the air in the same way.
 * @param farthest It gives up an aim beyond this, where the field would be dear to ask.
 */
export function surfaceBehind(
  part: Part,
  point: Vector,
  first: Plane,
  sign: number,
  farthest: number,
  thickening = 1,
): Near | undefined {
  let planes = [first];
  let nearest: Near | undefined;
  for (let step = 0; step < MOST_STEPS; step++) {
    const aim = nearestWithin(planes, DEPTH * thickening);
    if (!aim || aim.size > farthest) break;
    const probe = part.probe(aim.from(point));
    const plane = planeOf(probe, aim, sign);
    if (!plane) break;
    const isBehind = sign * probe.value < -SKIN;
    if (isBehind && plane.depthOf(aim) <= DEEPEST * thickening) {
      const onSurface = plane.footOf(nearestWithin(planes, 0) ?? aim);
      nearest = nearer(nearest, nearOf(point, onSurface, planes[0], sign));
      // A surface that was met at a slant comes nearer beside.
      if (planes.some(({ normal }) => normal.dot(plane.normal) > SQUARELY)) break;
    }
    planes = isBehind ? [plane] : withPlane(plane, planes);
  }
  return nearest;
}

/** The surface down the gradient. */
export function surfaceBelow(
  part: Part,
  point: Vector,
  probe: Probe,
  farthest = 2 * FARTHEST,
): Near | undefined {
  const sign = probe.value < -SKIN ? -1 : 1;
  const plane = planeOf(probe, NO_OFFSET, sign);
  if (!plane) return undefined;
  const slope = probe.gradient.size;
  // Beside a face or a ball the field is a true distance, and one value confirms it.
  if (Math.abs(slope - 1) < 1 - ALIKE) {
    const behind = part.valueAt(plane.normal.from(point, plane.level - DEPTH), 2 * DEPTH);
    if (Math.abs(sign * behind + DEPTH) <= ROUNDING)
      return nearOf(point, plane.footOf(NO_OFFSET), plane, sign);
  }
  // Where the field is shallow, as it is under uneven scale, its skin is that much thicker.
  return surfaceBehind(part, point, plane, sign, farthest, 1 / Math.min(2 * slope, 1));
}
