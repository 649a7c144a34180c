/**
 * A quick answer to "what does this sphere touch?", for one that is asked many times in a tick. It
 * aims just behind the surface that the gradient points to, and mostly one value there confirms it.
 * Otherwise it goes on from plane to plane as `descent.ts` does, but with a looser tolerance, and
 * only as far as the radius.
 *
 * A value far below the distance that was found comes from a phantom, or from both sides of a
 * crevice, and its gradient can then lead past a nearer surface. So it tries a few points around,
 * and goes on from the lowest. It searches the ball only where the planes contradict each other,
 * as in a doorway, or where a solid point's surface was not found.
 */
import type { Vector } from '../geometry/vector';
import { METRE } from './answers';
import { planeOf, withPlane } from './descent';
import { nearestWithin, type Plane } from './half-spaces';
import { NO_OFFSET, Offset } from './offset';
import { type Near, type Part, type Probe, SKIN } from './part';

/** In raw units: how far behind the expected surface it aims, and by how much it may miss that. */
const BEHIND = METRE / 256;
const TOLERANCE = METRE / 128;
const MOST_STEPS = 4;

/** As shares of the distance that seems clear: a value that is doubted, and the points tried then. */
const DOUBTED = 0.7;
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
type Outcome = Near | 'beyond' | undefined;

function followed(part: Part, point: Vector, first: Plane | undefined, radius: number): Outcome {
  if (!first) return undefined;
  let planes = [first];
  for (let step = 0; step < MOST_STEPS; step++) {
    let aim = nearestWithin(planes, BEHIND);
    if (!aim) return undefined;
    const { size } = aim;
    if (size > radius + TOLERANCE) {
      if (step > 0) break;
      // Where the field is nearly level, its plane lies far beyond the surface.
      aim = aim.times(radius / size);
    }
    const probe = part.probe(aim.from(point));
    const plane = planeOf(probe, aim, 1);
    if (!plane) return undefined;
    const isBehind = probe.value < -SKIN;
    if (isBehind && plane.depthOf(aim) < BEHIND + TOLERANCE) {
      const way = plane.footOf(nearestWithin(planes, 0) ?? aim);
      const distance = way.size;
      return { distance, position: way.from(point), normal: way.toVector(-1 / distance) };
    }
    planes = isBehind ? [plane] : withPlane(plane, planes);
  }
  return 'beyond';
}

function downhill(part: Part, point: Vector, probe: Probe, radius: number): Outcome {
  const plane = planeOf(probe, NO_OFFSET, 1);
  if (!plane || -plane.level > radius) return followed(part, point, plane, radius);
  const { normal, level } = plane;
  const behind = part.valueAt(normal.from(point, level - BEHIND), probe.value);
  if (behind >= -SKIN || behind <= -BEHIND - TOLERANCE) return followed(part, point, plane, radius);
  const distance = ((BEHIND - level) * probe.value) / (probe.value - behind);
  return { distance, position: normal.from(point, -distance), normal: normal.toVector() };
}

/** A surface that is nearer than `clear`, if the points around show one. */
function hidden(part: Part, point: Vector, clear: number, radius: number): Near | undefined {
  const away = AROUND * clear;
  let lowest: Offset | undefined;
  let least = clear - away;
  for (const axis of AXES) {
    const value = part.valueAt(axis.from(point, away), least);
    if (value >= least) continue;
    lowest = axis;
    least = value;
  }
  if (!lowest) return undefined;
  const at = lowest.times(away);
  const near = followed(part, point, planeOf(part.probe(at.from(point)), at, 1), radius);
  const isSolid = least < -SKIN;
  if (near && near !== 'beyond' && near.distance < (isSolid ? away + 2 * TOLERANCE : clear))
    return near.distance < clear ? near : undefined;
  return isSolid ? part.nearest(point, radius) : undefined;
}

export function surfaceFelt(
  part: Part,
  point: Vector,
  probe: Probe,
  radius: number,
): Near | undefined {
  const { value } = probe;
  const near = value > BEHIND && !part.pierce ? downhill(part, point, probe, radius) : undefined;
  if (!near) return part.nearest(point, radius);
  const found = near !== 'beyond' && near.distance <= radius ? near : undefined;
  const clear = found?.distance ?? radius;
  return value > DOUBTED * clear ? found : (hidden(part, point, clear, radius) ?? found);
}
