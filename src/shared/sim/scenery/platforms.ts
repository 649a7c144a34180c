/** Placements and slots that move by their keys. They carry and push, and nothing pushes them. */
import type { Placed } from '../../document/placements';
import type { World } from '../../document/schema';
import { type Affine, compose, inverse, toMatrix } from '../../geometry/affine';
import { Motion, type Posed, riddenBy } from '../../motion/motion';
import { motionPlanOf } from '../../motion/plan';
import type { Moved } from '../../motion/rig';

/** One placement, or one of its slots. */
export interface Platform {
  readonly id: number;
  readonly slot: string | undefined;
  now: Moved;
  next: Moved;
  /** Whether `next` differs from `now`. */
  moves: boolean;
  /** From `now` to `next`, unless it rests or jumps. */
  shift: Affine | undefined;
}

export function sameFrame(a: Affine, b: Affine): boolean {
  const theirs = toMatrix(b);
  return toMatrix(a).every((value, i) => value === theirs[i]);
}

export class Platforms {
  private readonly motion: Motion;
  private readonly start: ReadonlyMap<number, Posed>;
  private readonly known = new Map<string, Platform>();

  /** @param time In seconds. */
  constructor(world: World, placed: readonly Placed[], time: number) {
    this.motion = new Motion(motionPlanOf(world, placed));
    this.start = this.motion.at(time);
  }

  /** Nothing if the placement never moves. All are asked for before the first tick. */
  of(id: number, slot?: string): Platform | undefined {
    const posed = this.start.get(id);
    if (!posed) return undefined;
    const key = JSON.stringify([id, slot]);
    if (!this.known.has(key)) {
      const now = riddenBy(posed, slot);
      this.known.set(key, { id, slot, now, next: now, moves: false, shift: undefined });
    }
    return this.known.get(key);
  }

  /** Finds where each will be at the end of a tick. */
  lookAhead(time: number): void {
    if (this.known.size === 0) return;
    const posed = this.motion.at(time);
    for (const platform of this.known.values()) {
      const { now } = platform;
      const next = (platform.next = riddenBy(posed.get(platform.id)!, platform.slot));
      platform.moves = !sameFrame(now.frame, next.frame);
      const glides = platform.moves && now.epoch === next.epoch;
      platform.shift = glides ? compose(next.frame, inverse(now.frame)) : undefined;
    }
  }

  arrive(): void {
    for (const platform of this.known.values()) platform.now = platform.next;
  }
}
