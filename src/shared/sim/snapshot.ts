/** What a completed tick shows of itself, as plain data. Metres, seconds and degrees. */
import type { Traits } from '../document/play/character';
import type { Affine, Quaternion } from '../geometry/affine';
import type { Vector } from '../geometry/vector';
import type { Crossing } from '../protocol/poses';

/** Where the part of a character or a body is that reaches through a portal. */
export interface Twin {
  readonly world: string;
  /** From the mover's own place. */
  readonly by: Affine;
}

/** Worlds go by their keys, and the open one's is empty. */
export interface Located {
  /** The world that it is in, whose coordinates it has. */
  readonly world: string;
  /** The world that names it. */
  readonly native: string;
  /** A crossing is no jump, and leaves the `epoch` as it is. */
  readonly crossing?: Crossing;
  /** While it straddles a portal. */
  readonly otherPart?: Twin;
}

/** A placement that falls. Its transform leads from its creation's frame to the world's. */
export interface BodyPose extends Located {
  readonly id: number;
  readonly scale: Vector;
  readonly rotation: Quaternion;
  readonly position: Vector;
  /** Another one means that it jumped here, so nothing lies between its last pose and this. */
  readonly epoch: number;
  readonly velocity: Vector;
  readonly asleep: boolean;
}

/** A figure's clip of this name suits the character. */
export type Gait = 'idle' | 'walk' | 'run' | 'jump' | 'fall' | 'slide';

export interface CharacterPose extends Located {
  /** One of the world's `characters`, or for a player such as "player 1". */
  readonly name: string;
  /** From 0. Only a player has one. */
  readonly seat: number | undefined;
  readonly traits: Traits;
  /** Of its feet. */
  readonly position: Vector;
  /** Where a figure and a camera should take its feet to be: as `position`, with steps smoothed. */
  readonly shown: Vector;
  /** Of its figure, about +Y. It turns towards where it goes. At 0 it faces -Z. */
  readonly facing: number;
  /** Added to its input's heading, it gives where the character looks. */
  readonly bearing: number;
  /** Where it looked in this tick: about +Y, and upward. */
  readonly heading: number;
  readonly pitch: number;
  /** Over what it stands on. */
  readonly velocity: Vector;
  readonly grounded: boolean;
  readonly gait: Gait;
  /** Since that gait began. In a walk or a run it passes in step with the ground covered. */
  readonly gaitTime: number;
  readonly epoch: number;
}

export interface Snapshot {
  /** How many have been completed. */
  readonly tick: number;
  readonly time: number;
  readonly bodies: readonly BodyPose[];
  /** The players first, by seat. */
  readonly characters: readonly CharacterPose[];
}

/** One side of a contact. */
export type Party =
  | { readonly kind: 'character'; readonly name: string }
  | { readonly kind: 'body'; readonly placement: number }
  /** `index` is its place in the creation's `colliders`. */
  | { readonly kind: 'collider'; readonly placement: number; readonly index: number }
  | { readonly kind: 'field'; readonly placement: number; readonly solid: string | undefined };

export interface ContactReport {
  /** A character or a body. */
  readonly mover: Party;
  readonly other: Party;
  /** On the surface of `other`. */
  readonly position: Vector;
  /** Out of `other`. */
  readonly normal: Vector;
  /** Negative where they overlap. */
  readonly gap: number;
  /** Whether a character stands on it. */
  readonly isGround: boolean;
}
