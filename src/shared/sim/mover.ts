import type { Affine } from '../geometry/affine';
import type { Box } from '../geometry/box';
import type { Vector } from '../geometry/vector';
import type { StateHash } from './hash';
import type { Obstacle, Owner } from './scenery/touch';

/** The length of a tick in seconds, and gravity in m/s². */
export interface Laws {
  readonly dt: number;
  readonly gravity: number;
}

export interface Ball {
  readonly centre: Vector;
  readonly radius: number;
}

/** A character or a body: what teleports take, and what is dug out when it is buried. */
export interface Mover extends Owner {
  readonly centre: Vector;
  /** Under its centre, as low as it reaches. */
  readonly foot: Vector;
  readonly bounds: Box;
  /** Its shape, for the others to meet. */
  readonly obstacles: readonly Obstacle[];
  /** They lie within it, and fill most of it. */
  readonly filling: readonly Ball[];
  /** Its centre as teleports last saw it. Missing after a jump, so that one it lands in lets it be. */
  seenAt: Vector | undefined;
  /** The next tick looks for the nearest place with room for it, if it has none. */
  mayBeBuried: boolean;

  /** Moves and turns it at once, and its velocity with it. A character stays upright. */
  carry(by: Affine): void;
  /** Stands it still on the origin of a frame. A character faces that frame's -Z. */
  standAt(frame: Affine): void;
  /** Moves it out of a solid. */
  nudge(by: Vector): void;
  hashInto(hash: StateHash): void;
}
