/** How a view learns where things are while they move. It plays clips and keys itself, from the time. */
import type { Affine } from '../geometry/affine';
import type { Pose } from '../geometry/pose';
import type { Vector } from '../geometry/vector';
import type { Audition, Driven } from '../motion/motion';
import type { Following } from './play';

export type { Audition, Driven } from '../motion/motion';

/** The portal that a player last came through. */
export interface Crossing {
  /** Of all that it has come through. */
  readonly count: number;
  /** The key of the world that the portal is in. */
  readonly world: string;
  /** Missing once the camera has no way back through it. */
  readonly portal: string | undefined;
  /** From that world to the one that the player is in now. */
  readonly by: Affine;
}

/** What one player sees. */
export interface SeatView {
  /** Takes the view's camera along, in step with the rest. Another `epoch` is a cut. */
  readonly camera?: {
    /** It may lie behind a portal, through which the view then takes it. */
    readonly pose: Pose;
    readonly epoch: number;
    readonly following?: Following;
    /** The key of the world that the player is in, and the player's centre there. */
    readonly world?: string;
    readonly centre?: Vector;
    readonly crossing?: Crossing;
  };
  /** Thins one placement in this player's own picture, from 1 to 0. Its shadow stays. */
  readonly fade?: {
    readonly id: number;
    readonly opacity: number;
    /** Its `twin` is thinned too, and both of them also as they are seen through a portal. */
    readonly twin?: number;
  };
}

/** One completed tick, with the first seat's view. Nothing that a view makes of it reaches the simulation. */
export interface Poses extends SeatView {
  readonly tick: number;
  /** In seconds, as `Motion.at` takes it. */
  readonly time: number;
  /**
   * The seconds over which the view goes from what it shows to this: the wait until the next poses.
   * With 0 it shows exactly this tick from its next frame on, as under lockstep or in a pause.
   */
  readonly glide: number;
  /**
   * Every body, asleep or not: one that is left out is where the world has it. A figure has a
   * `creation`, which the host must bake, and an id that no placement has.
   */
  readonly driven: readonly Driven[];
  /** The same for the worlds that portals lead to, by their keys. */
  readonly far?: Readonly<Record<string, readonly Driven[]>>;
  /** From the second on. */
  readonly otherSeats?: readonly SeatView[];
  /** The id of each character's figure, by the character's name. */
  readonly figures?: Readonly<Record<string, number>>;
}

/** What a view shows of the world's motion outside play. */
export interface Preview {
  /** In seconds. */
  readonly time: number;
  readonly audition?: Audition;
}
