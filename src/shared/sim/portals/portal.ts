/** A door in play, wherever its parent and its exit's have taken it. */
import { type Affine, mapDirection, mapPoint } from '../../geometry/affine';
import { sizeOf } from '../../geometry/box';
import { along, magnitude, subtract, type Vector } from '../../geometry/vector';
import { enteringShare, passageBetween, type Rectangle } from '../../views/faces';
import { pointWithin } from '../colliders';
import type { Mover } from '../mover';
import type { Passage } from '../whereabouts';
import type { Mount } from './mount';

/** In metres. A centre crosses when it is this far behind, so rounding never leaves it behind the exit too. */
const BEHIND = 1e-7;

/** In metres: a point this near to a portal's hollow lies on its sides. */
export const RIM = 0.01;

/** Of its height: how far a character's figure may reach out of its capsule. */
const LIMBS = 0.15;

/** What a camera needs to know of a portal, or of the way back through one. */
export interface Doorway extends Rectangle {
  /** Missing where it only leads out. */
  readonly to?: { readonly world: string; readonly by: Affine };
}

export interface Entry {
  readonly portal: Portal;
  /** Of the way. */
  readonly share: number;
  /** Where the way meets it, in its own frame. */
  readonly local: Vector;
}

/** From its centre, along a unit vector. */
export function reachAlong({ bounds }: Mover, way: Vector): number {
  return sizeOf(bounds).reduce((sum, side, i) => sum + (side * Math.abs(way[i])) / 2, 0);
}

export function isWithin([x, y]: Rectangle['half'], local: Vector, margin = 0): boolean {
  return Math.abs(local[0]) <= x + margin && Math.abs(local[1]) <= y + margin;
}

export class Portal {
  /** @param depth Of the hollow behind it. */
  constructor(
    readonly name: string,
    readonly mount: Mount,
    readonly depth: number,
    readonly exit: { readonly world: string; readonly mount: Mount } | undefined,
  ) {}

  get leadsOn(): boolean {
    return this.mount.isThere && this.exit?.mount.isThere === true;
  }

  get doorway(): Doorway {
    const { frame, half } = this.mount;
    return { frame, half, to: this.leadsOn ? { world: this.exit!.world, by: this.by } : undefined };
  }

  /** Only while it leads on. */
  get by(): Affine {
    return passageBetween(this.mount.frame, this.exit!.mount.frame);
  }

  /** A body cannot go through what it carries itself. */
  takes(mover: Mover): boolean {
    return this.leadsOn && [this, this.exit!].every(({ mount }) => mount.support.body !== mover);
  }

  /** @param isSinceLastTick Whether the way began before the portal's own last move. */
  entryOn(from: Vector, to: Vector, isSinceLastTick: boolean): Entry | undefined {
    const { mount } = this;
    const end = pointWithin(mount.frame, to);
    if (end[2] >= -BEHIND) return undefined;
    const start = pointWithin(isSinceLastTick ? mount.before : mount.frame, from);
    // A way that goes on from an exit does not enter what stands back to back with that.
    const shift = isSinceLastTick ? BEHIND : -BEHIND;
    const [first, last] = [start, end].map((local) => along(local, [0, 0, 1], shift));
    const share = enteringShare(mount, first, last);
    if (share === undefined) return undefined;
    const [x, y] = along(start, subtract(end, start), share);
    return { portal: this, share, local: [x, y, 0] };
  }

  passageAt(local: Vector, dt: number): Passage {
    const [{ by, name, mount }, exit] = [this, this.exit!];
    const there = pointWithin(exit.mount.frame, mapPoint(by, mapPoint(mount.frame, local)));
    const gain = subtract(
      exit.mount.velocityAt(there, dt),
      mapDirection(by, mount.velocityAt(local, dt)),
    );
    return { portal: name, world: exit.world, by, gain };
  }

  /** Whether a mover reaches through one of its ends, or may within two ticks. */
  isStraddled({ frame }: Mount, mover: Mover, dt: number): boolean {
    const local = pointWithin(frame, mover.centre);
    if (local[2] < -BEHIND || !isWithin(this.mount.half, local)) return false;
    const limbs = mover.party.kind === 'character' ? LIMBS * sizeOf(mover.bounds)[1] : 0;
    return local[2] < reachAlong(mover, frame.z) + limbs + 2 * dt * magnitude(mover.velocity);
  }

  /** Whether a point lies in the hollow behind it or on that one's sides, which no view shows. */
  hides(point: Vector): boolean {
    const local = pointWithin(this.mount.frame, point);
    return local[2] < 0 && local[2] > -this.depth - RIM && isWithin(this.mount.half, local, RIM);
  }
}

/** The first that a mover's centre goes into on a straight way. */
export function entryAmong(
  portals: readonly Portal[],
  mover: Mover,
  [from, to]: readonly [Vector, Vector],
  isSinceLastTick = false,
): Entry | undefined {
  let first: Entry | undefined;
  for (const portal of portals) {
    const entry = portal.entryOn(from, to, isSinceLastTick);
    if (entry && entry.share < (first?.share ?? Infinity) && portal.takes(mover)) first = entry;
  }
  return first;
}
