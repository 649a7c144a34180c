/** A creation's slots and clips, with numbers in place of names. */
import type { Key } from '../document/motion/keys';
import type { Clip, Slot } from '../document/motion/rig';
import type { Creation } from '../document/schema';
import {
  type Affine,
  affineOf,
  compose,
  IDENTITY,
  mapDirection,
  type Transform,
} from '../geometry/affine';
import { add, subtract, type Vector } from '../geometry/vector';
import { durationOf, type Timing, Track } from './track';

export interface RigSlot {
  readonly name: string;
  /** A place among the slots, before this one's. -1 for none. */
  readonly parent: number;
  readonly pivot: Vector;
}

export interface RigClip extends Timing {
  readonly name: string;
  /** Parallel to the slots. */
  readonly tracks: readonly (readonly Key[])[];
}

export interface Rig {
  readonly slots: readonly RigSlot[];
  readonly clips: readonly RigClip[];
}

/** Two with the same `epoch` lie on one unbroken way. Otherwise there was a jump between them. */
export interface Moved {
  readonly frame: Affine;
  readonly epoch: number;
}

export const AT_REST: Moved = { frame: IDENTITY, epoch: 0 };

export function timingOf({ duration, repeat, tracks }: Clip): Timing {
  return { duration: duration ?? Math.max(0, ...Object.values(tracks).map(durationOf)), repeat };
}

function inOrder(slots: Readonly<Record<string, Slot>>): RigSlot[] {
  const ordered: RigSlot[] = [];
  const places = new Map<string, number>();
  const place = (name: string | undefined): number => {
    if (name === undefined) return -1;
    if (!places.has(name)) {
      const slot = { name, parent: place(slots[name].parent), pivot: slots[name].pivot };
      places.set(name, ordered.push(slot) - 1);
    }
    return places.get(name)!;
  };
  for (const name of Object.keys(slots)) place(name);
  return ordered;
}

const rigs = new WeakMap<object, WeakMap<object, Rig>>();
const NO_CLIPS: Record<string, Clip> = {};

/** Nothing without `slots`. It stays the same object while they and the clips do. */
export function rigOf({ slots: named, clips: source = NO_CLIPS }: Creation): Rig | undefined {
  if (!named) return undefined;
  const known = rigs.get(named) ?? rigs.set(named, new WeakMap()).get(named)!;
  if (known.has(source)) return known.get(source);
  const slots = inOrder(named);
  const clips = Object.entries(source).map(([name, clip]) => ({
    name,
    ...timingOf(clip),
    tracks: slots.map((slot) =>
      Object.hasOwn(clip.tracks, slot.name) ? clip.tracks[slot.name] : [],
    ),
  }));
  return known.set(source, { slots, clips }).get(source);
}

/** -1 for none. */
export function slotNumber(rig: Rig | undefined, name: string | undefined): number {
  return name === undefined ? -1 : (rig?.slots.findIndex((slot) => slot.name === name) ?? -1);
}

export function aboutPivot(pose: Transform, pivot: Vector): Affine {
  const frame = affineOf(pose);
  const origin = add(frame.origin, subtract(pivot, mapDirection(frame, pivot)));
  return { x: frame.x, y: frame.y, z: frame.z, origin };
}

const tracks = new WeakMap<RigClip, (Track | undefined)[]>();

/** For each slot: from where a point of the creation rests, to where the slot has taken it. */
export function slotsAt({ slots }: Rig, clip: RigClip | undefined, time: number): Moved[] {
  if (clip && !tracks.has(clip))
    tracks.set(
      clip,
      clip.tracks.map((keys) => (keys.length > 0 ? new Track(keys, clip) : undefined)),
    );
  const moved: Moved[] = [];
  for (const [i, { parent, pivot }] of slots.entries()) {
    const [outer, track] = [parent < 0 ? AT_REST : moved[parent], clip && tracks.get(clip)![i]];
    moved[i] = track
      ? {
          frame: compose(outer.frame, aboutPivot(track.poseAt(time), pivot)),
          epoch: outer.epoch + track.epochAt(time),
        }
      : outer;
  }
  return moved;
}
