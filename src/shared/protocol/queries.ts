/** What the tools ask the host about the solid itself, which a view knows only as meshes. */
import type { KeyPath } from '../document/fault';
import type { Box } from '../geometry/box';
import type { Ray } from '../geometry/ray';
import type { Vector } from '../geometry/vector';
import type { Selection } from './edits';
import type { ViewState } from './messages';

/** What a ray can meet. By default, every visible placement. */
export interface CastScope extends Partial<
  Pick<ViewState, 'isolated' | 'hiddenGroups' | 'section'>
> {
  /** As if these were hidden: placements with their children, and nodes. */
  readonly without?: Selection;
}

export interface FieldHit {
  /** The placement's. */
  readonly id: number;
  readonly creation: string;
  /** From the creation to the shape that made this surface, which may be a cutter. */
  readonly node: KeyPath | null;
  readonly material: string | null;
  /** In the world. The normal has unit length. */
  readonly position: Vector;
  readonly normal: Vector;
  /** In lengths of the ray's direction. */
  readonly distance: number;
}

export interface Measurement {
  /** In metres: of one thing along its own axes, and of several along those around them. */
  readonly size: Vector | null;
  /** In cubic metres, of the baked meshes of placements. Null for nodes, and while one is baking. */
  readonly volume: number | null;
}

export const MOST_RAYS = 1024;

export interface QueryApi {
  /** During a gesture, rays meet the world as it was when that began. */
  cast(rays: readonly Ray[], scope: CastScope): (FieldHit | null)[];
  /** Of the placements, or if there are none, of the nodes as `placement` shows them. */
  measure(subject: Selection, placement?: number): Measurement;
  /** Around a creation's solid, in its own frame. Null if it is empty or has no end. */
  creationBounds(creation: string): Box | null;
}
