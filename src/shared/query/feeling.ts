/**
 * A quick answer to "what does this sphere touch?", for one that is asked many times in a tick. It
 * aims just behind the surface that the gradient points to, and mostly one value there confirms it.
 * Otherwise it goes on from plane to plane as `descent.ts` does, but with a looser tolerance, and
 * only as far as the radius. It searches the ball only where the planes contradict each other, as
 * in a doorway, or where a phantom is close to the centre and a few points around it find a solid.
 */
import type { Vector } from '../geometry/vector';
import { METRE } from './answers';
import { planeOf, withPlane } from './descent';
import { nearestWithin } from './half-spaces';
import { NO_OFFSET, Offset } from './offset';
import { type Near, type Part, type Probe, SKIN } from './part';

/** In raw units: how far behind the expected surface it aims, and by how much it may miss that. */
const [BEHIND, TOLERANCE] = [METRE / 256, METRE / 128];
const MOST_STEPS = 4;

/** In radii. A phantom that is farther off can hide only a surface that is farther still. */
const CLOSE = 0.4;

/** In radii: the points that are tried around a close one. */
const AROUND = 0.7;
const AXES = [
  [0, -1, 0],
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
  [0, 1, 0],
].map(([x, y, z]) => new Offset(x, y, z));

/** `beyond`: the way leads out of the ball, or on and on. Nothing if it leads nowhere. */
function followed(
  part: Part,
  point: Vector,
  first: Probe,
  radius: number,
): Near | 'beyond' | undefined {
  let plane = planeOf(first, NO_OFFSET, 1);
  if (!plane) return undefined;
  const { normal, level } = plane;
  const behind = part.valueAt(normal.from(point, level - BEHIND), first.value);
  if (behind < -SKIN && behind > -BEHIND - TOLERANCE) {
    const distance = ((BEHIND - level) * first.value) / (first.value - behind);
    return { distance, position: normal.from(point, -distance), normal: normal.toVector() };
  }
  let planes = [plane];
  for (let step = 0; step < MOST_STEPS; step++) {
    const aim = nearestWithin(planes, BEHIND);
    if (!aim) return undefined;
    if (step > 0 && aim.size > radius + TOLERANCE) break;
    const probe = part.probe(aim.from(point));
    plane = planeOf(probe, aim, 1);
    if (!plane) return undefined;
    const isBehind = probe.value < -SKIN;
    if (isBehind && plane.depthOf(aim) < BEHIND + TOLERANCE) {
      const way = plane.footOf(nearestWithin(planes, 0) ?? aim);
      const distance = way.size;
      return { distance, position: way.from(point), normal: way.toVector(-1 / distance) };
    }
    planes = withPlane(plane, isBehind ? [] : planes);
  }
  return 'beyond';
}

export function surfaceFelt(
  part: Part,
  point: Vector,
  probe: Probe,
  radius: number,
): Near | undefined {
  const { value } = probe;
  const near = value > BEHIND && !part.pierce ? followed(part, point, probe, radius) : undefined;
  if (!near) return part.nearest(point, radius);
  const found = near !== 'beyond' && near.distance <= radius ? near : undefined;
  const clear = found?.distance ?? radius;
  if (value > CLOSE * clear) return found;
  const isSolid = (way: Offset): boolean =>
    part.valueAt(way.from(point, AROUND * clear), 0) < -SKIN;
  return AXES.some(isSolid) ? part.nearest(point, radius) : found;
}
