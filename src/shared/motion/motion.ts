/**
 * The frames of all that moves, at any time. Moving platforms enter the simulation, so the answers
 * are the same to the bit on every machine: only + − × ÷, square roots and `affineOf` make them.
 */
import type { Playing } from '../document/motion/playing';
import { type Affine, affineOf, compose, type Transform } from '../geometry/affine';
import type { MotionPlan, Mover } from './plan';
import { type Moved, type Rig, slotNumber, slotsAt } from './rig';
import { durationOf, Track } from './track';

/** A placement that the simulation moves. Its transform is in the world's frame. */
export interface Driven extends Transform {
  readonly id: number;
  /** Another one means that it jumped here. */
  readonly epoch: number;
  /** For a placement that the world does not have, such as a character's figure. */
  readonly creation?: string;
  /** For such a one, as a placement has it. */
  readonly color?: string;
  /**
   * While it straddles a portal: the id that its other part has in this world. At the crossing the two
   * trade places and epochs, and each glides on from where the other was.
   */
  readonly twin?: number;
  /** In place of the clip that it would play, with the time within it in seconds. */
  readonly clip?: { readonly name: string; readonly time: number };
}

/** Has every placement of a creation play one clip, from its start and at its own pace. */
export interface Audition {
  readonly creation: string;
  readonly clip: string;
}

export interface Circumstances {
  readonly driven?: readonly Driven[];
  readonly audition?: Audition;
}

/** Its `frame` leads from its creation's to the world's. */
export interface Posed extends Moved, Pick<Driven, 'color' | 'twin'> {
  readonly id: number;
  readonly creation: string;
  /** Whether the world has no such placement. */
  readonly isFigure: boolean;
  readonly rig: Rig | undefined;
  /** Parallel to the rig's, in the creation's frame. Placements that play in step share the list. */
  readonly slots: readonly Moved[];
}

/** What it was a moment ago: itself, or its twin if the two have traded places since. */
export function formerSelfOf<Earlier extends { readonly epoch: number }>(
  { id, epoch, twin }: Pick<Driven, 'id' | 'epoch' | 'twin'>,
  earlier: (id: number) => Earlier | undefined,
): Earlier | undefined {
  const own = earlier(id);
  return twin !== undefined && own?.epoch !== epoch ? earlier(twin) : own;
}

/** From the creation's frame at rest to the world's, for what rides a slot. Without one, the placement's own. */
export function riddenBy(posed: Posed, slot: string | undefined): Moved {
  const number = slotNumber(posed.rig, slot);
  if (number < 0) return posed;
  const { frame, epoch } = posed.slots[number];
  return { frame: compose(posed.frame, frame), epoch: posed.epoch + epoch };
}

/** In its parent's frame. The key comes between the placement's scale and its rotation. */
function keyedFrame({ scale, ...rest }: Transform, key: Transform): Affine {
  return compose(affineOf(rest), compose(affineOf(key), affineOf({ scale })));
}

export function playedTime(
  { speed, offset }: Pick<Playing, 'speed' | 'offset'>,
  time: number,
): number {
  return time * speed + offset;
}

function trackOf({ keys = [], repeat }: Playing): Track | undefined {
  return keys.length > 0 ? new Track(keys, { duration: durationOf(keys), repeat }) : undefined;
}

export class Motion {
  private readonly rigs: ReadonlyMap<string, Rig>;
  /** Parallel to the movers. */
  private readonly tracks: readonly (Track | undefined)[];
  private readonly rests: readonly Affine[];

  constructor(readonly plan: MotionPlan) {
    this.rigs = new Map(plan.rigs);
    this.tracks = plan.movers.map(({ motion }) => motion && trackOf(motion));
    this.rests = plan.movers.map(({ transform }) => affineOf(transform));
  }

  /**
   * By id: every mover, and all that is driven.
   * @param time In seconds: a tick's number divided by the ticks in a second. With null, nothing plays.
   */
  at(time: number | null, { driven = [], audition }: Circumstances = {}): Map<number, Posed> {
    const posed = new Map<number, Posed>();
    const drivers = new Map(driven.map((each) => [each.id, each]));
    const played = new Map<Rig, Map<string, Moved[]>>();
    const pose = (
      id: number,
      creation: string,
      moved: Moved,
      clip: Driven['clip'],
      isFigure = false,
    ): void => {
      const rig = this.rigs.get(creation);
      const slots = rig ? sharedSlots(played, rig, clip) : NO_SLOTS;
      posed.set(id, { id, creation, isFigure, frame: moved.frame, epoch: moved.epoch, rig, slots });
    };
    this.plan.movers.forEach((mover, i) => {
      const driver = drivers.get(mover.id);
      const moved = driver ? drivenTo(driver) : this.carried(i, time, posed);
      pose(mover.id, mover.creation, moved, driver?.clip ?? clipOf(mover, time, audition));
    });
    for (const each of driven) {
      const { id, creation, color, twin } = each;
      if (creation !== undefined && !posed.has(id))
        pose(id, creation, drivenTo(each), each.clip, true);
      if ((color ?? twin) !== undefined && posed.has(id))
        posed.set(id, { ...posed.get(id)!, color, twin });
    }
    return posed;
  }

  private carried(i: number, time: number | null, posed: ReadonlyMap<number, Posed>): Moved {
    const { parent, slot, outer, transform, motion } = this.plan.movers[i];
    const { frame, epoch } =
      parent === undefined ? { frame: outer, epoch: 0 } : riddenBy(posed.get(parent)!, slot);
    const track = this.tracks[i];
    if (!track || time === null) return { frame: compose(frame, this.rests[i]), epoch };
    const own = playedTime(motion!, time);
    return {
      frame: compose(frame, keyedFrame(transform, track.poseAt(own))),
      epoch: epoch + track.epochAt(own),
    };
  }
}

const NO_SLOTS: readonly Moved[] = [];

function drivenTo(driven: Driven): Moved {
  return { frame: affineOf(driven), epoch: driven.epoch };
}

function clipOf(
  { creation, motion }: Mover,
  time: number | null,
  audition?: Audition,
): Driven['clip'] {
  if (time === null) return undefined;
  if (audition?.creation === creation) return { name: audition.clip, time };
  return motion?.clip === undefined
    ? undefined
    : { name: motion.clip, time: playedTime(motion, time) };
}

function sharedSlots(
  played: Map<Rig, Map<string, Moved[]>>,
  rig: Rig,
  clip: Driven['clip'],
): Moved[] {
  const known = played.get(rig) ?? played.set(rig, new Map()).get(rig)!;
  const key = clip ? `${clip.time} ${clip.name}` : '';
  if (!known.has(key))
    known.set(
      key,
      slotsAt(
        rig,
        rig.clips.find(({ name }) => name === clip?.name),
        clip?.time ?? 0,
      ),
    );
  return known.get(key)!;
}
