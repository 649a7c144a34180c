import type { Affine } from '../geometry/affine';
import type { Box } from '../geometry/box';
import type { Vector } from '../geometry/vector';
import type { StateHash } from './hash';
import type { Obstacle, Owner } from './scenery/touch';
import type { Passage, Whereabouts } from './whereabouts';

/** The length of a tick in seconds, and gravity in m/s². */
export interface Laws {
  readonly dt: number;
  readonly gravity: number;
}

export interface Ball {
  readonly centre: Vector;
  readonly radius: number;
}

/** A character or a body: what teleports and portals take, and what is dug out when it is buried. */
export interface Mover extends Owner {
  readonly whereabouts: Whereabouts;
  readonly centre: Vector;
  readonly velocity: Vector;
  /** Under its centre, as low as it reaches. */
  readonly foot: Vector;
  readonly bounds: Box;
  /** Its shape, for the others to meet. */
  readonly obstacles: readonly Obstacle[];
  /** They lie within it, and fill most of it. */
  readonly filling: readonly Ball[];
  /** Its centre as teleports and portals last saw it. Missing after a jump, so that one it lands in lets it be. */
  seenAt: Vector | undefined;
  /** The next tick looks for the nearest place with room for it, if it has none. */
  mayBeBuried: boolean;

  /** Moves and turns it at once, and its velocity with it. A character stays upright. */
  carry(by: Affine): void;
  /** As `carry`, but through a portal, which is no jump: its centre maps exactly, and it goes on as it was. */
  pass(passage: Passage): void;
  /** Pushes it back along a wall's normal, and takes away its speed into that wall. */
  halt(normal: Vector, depth: number): void;
  /** Stands it still on the origin of a frame. A character faces that frame's -Z. */
  standAt(frame: Affine): void;
  /** Moves it out of a solid. */
  nudge(by: Vector): void;
  hashInto(hash: StateHash): void;
}
