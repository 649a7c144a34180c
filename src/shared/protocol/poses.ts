/** How a view learns where things are while they move. It plays clips and keys itself, from the time. */
import type { Pose } from '../geometry/pose';
import type { Audition, Driven } from '../motion/motion';
import type { Following } from './play';

export type { Audition, Driven } from '../motion/motion';

/** One completed tick. Nothing that a view makes of it reaches the simulation. */
export interface Poses {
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
  /** Takes the view's camera along, in step with the rest. Another `epoch` is a cut. */
  readonly camera?: { readonly pose: Pose; readonly epoch: number; readonly following?: Following };
  /** Thins one placement in this view, from 1 to 0. Its shadow stays. */
  readonly fade?: { readonly id: number; readonly opacity: number };
}

/** What a view shows of the world's motion outside play. */
export interface Preview {
  /** In seconds. */
  readonly time: number;
  readonly audition?: Audition;
}
