/**
 * How far a follow camera gets from the eyes, through a portal if need be. A view takes the camera through
 * when the line to it from the player's centre enters one, so the camera stands only where the two agree.
 */
import { mapDirection, mapPoint } from '../../shared/geometry/affine';
import { along, dot, type Vector } from '../../shared/geometry/vector';
import { pointWithin } from '../../shared/sim/colliders';
import { type Doorway, isWithin } from '../../shared/sim/portals/portal';
import type { Simulation } from '../../shared/sim/simulation';
import { enteringShare } from '../../shared/views/faces';
import type { Sweep } from './boom';

/** In the camera's radii: how far it keeps from a portal that it cannot go through, and from one's top. */
const STANDOFF = 1.25;

const HALVINGS = 14;

/** The boom in a doorway's frame. */
interface Meeting {
  readonly doorway: Doorway;
  readonly from: Vector;
  readonly way: Vector;
  /** Along the boom, to the doorway's plane. It is 0 for eyes that are behind that already. */
  readonly distance: number;
}

function meetingsOf(doorways: readonly Doorway[], origin: Vector, direction: Vector): Meeting[] {
  const meetings = doorways.map((doorway): Meeting => {
    const { frame } = doorway;
    const from = pointWithin(frame, origin);
    const way: Vector = [dot(direction, frame.x), dot(direction, frame.y), dot(direction, frame.z)];
    return {
      doorway,
      from,
      way,
      distance: from[2] < 0 ? 0 : way[2] < 0 ? from[2] / -way[2] : Infinity,
    };
  });
  return meetings
    .filter(({ distance }) => distance < Infinity)
    .sort((a, b) => a.distance - b.distance);
}

/** A boom rises, and would strike the lintel as the player walks on. So it comes in evenly until then. */
function duckedFor(
  { doorway, from, way, distance }: Meeting,
  length: number,
  standoff: number,
): number {
  if (way[1] <= 0 || doorway.frame.y[1] < 0.5 || distance === 0) return length;
  const atLintel = (doorway.half[1] - standoff - from[1]) / way[1];
  const last = Math.max(atLintel - standoff, 0);
  if (distance >= atLintel) return Math.max(distance - standoff, 0);
  return last >= length ? length : length - ((length - last) * distance) / atLintel;
}

/** The greatest from `least`, which passes, up to `most`. */
function farthest(passes: (length: number) => boolean, least: number, most: number): number {
  if (most <= least || passes(most)) return most;
  for (let i = 0; i < HALVINGS; i++) {
    const middle = (least + most) / 2;
    if (passes(middle)) least = middle;
    else most = middle;
  }
  return least;
}

/** @param doorways Those of the player's world, with the way back first. */
export function sweepAmong(
  simulation: Simulation,
  { world, centre }: { readonly world: string; readonly centre: Vector },
  doorways: readonly Doorway[],
): Sweep {
  return (eyes, radius, direction, length) => {
    const standoff = STANDOFF * radius;
    const free = (key: string, from: Vector, way: Vector, most: number): number =>
      Math.max(simulation.sceneryOf(key).cast(from, radius, way, most)?.distance ?? most, 0);
    /** A view takes a camera through one portal only. */
    const freeBeyond = ({ world: key, by }: NonNullable<Doorway['to']>, start: number): number => {
      const from = mapPoint(by, along(eyes, direction, start));
      const way = mapDirection(by, direction);
      const next = meetingsOf(simulation.doorwaysOf(key), from, way).find(
        (each) =>
          each.distance > 1e-6 &&
          isWithin(each.doorway.half, along(each.from, each.way, each.distance), standoff),
      );
      const most = Math.max((next?.distance ?? Infinity) - standoff, 0);
      return start + Math.min(free(key, from, way, length - start), most);
    };

    let room = free(world, eyes, direction, length);
    for (const meeting of meetingsOf(doorways, eyes, direction)) {
      const { doorway, from, way, distance } = meeting;
      const [x, y, z] = pointWithin(doorway.frame, centre);
      if (distance > room || z < -1e-6) continue;
      const passes = (far: number): boolean =>
        enteringShare(doorway, [x, y, Math.max(z, 0)], along(from, way, far)) !== undefined;
      const isThrough =
        from[2] < 0 ? passes(0) : isWithin(doorway.half, along(from, way, distance));
      if (isThrough && doorway.to) {
        const most = Math.min(
          freeBeyond(doorway.to, distance),
          duckedFor(meeting, length, standoff),
        );
        return farthest(passes, distance, most);
      }
      if (isThrough || passes(room)) room = Math.min(room, Math.max(distance - standoff, 0));
    }
    return room;
  };
}
