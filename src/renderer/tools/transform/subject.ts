import type { Vector } from '../../../shared/geometry/vector';
import type { Selection } from '../../../shared/protocol/edits';
import type { Soon } from '../gesture';
import type { Axes } from '../space';

/** In the world, about the subject's pivot, from where the gesture found it. */
export type Motion =
  | { readonly kind: 'move'; readonly by: Vector }
  | { readonly kind: 'turn'; readonly axis: Vector; readonly degrees: number }
  | { readonly kind: 'scale'; readonly axes: Axes; readonly factors: Vector };

/** A subject in the hands of one gesture. */
export interface Grip {
  apply(motion: Motion): void;
  commit(): Soon<unknown>;
  cancel(): Soon;
}

/** What a gizmo acts on: the selection, a point of a path, or the section plane. */
export interface Subject {
  /** In the world. */
  readonly pivot: Vector;
  readonly ownAxes: Axes;
  /** Whether it has no use for the world's. */
  readonly keepsOwnAxes?: boolean;
  /** Whether it has no place or size, as a sun has none. */
  readonly onlyTurns?: boolean;
  /** In pixels, if it has an icon that the gizmo's middle should go around. */
  readonly iconRadius?: number;
  /** What surface snap must look through. */
  readonly itself?: Selection;
  /** If it can only move in a plane: the index in `ownAxes` of that plane's normal. */
  readonly flat?: number;
  /** @param verb Names the undo step. */
  grip(verb: string, duplicates?: boolean): Grip;
}
