/** Where the placements and nodes of the page's mirror stand in the world. */
import type { KeyPath } from '../../../shared/document/fault';
import { frameOf } from '../../../shared/document/frames';
import type { JsonObject } from '../../../shared/document/json';
import { isPlacementPath } from '../../../shared/document/paths';
import { pathOfNode } from '../../../shared/document/selection';
import {
  entryAt,
  isHidden,
  isLocked,
  parentPathOf,
  placementPathOf,
  placementsIn,
} from '../../../shared/document/written';
import { type Affine, compose } from '../../../shared/geometry/affine';
import type { Work } from '../bench';

/** A creation, as one of its placements shows it. */
export interface Copy {
  readonly id: number;
  readonly creation: string;
  readonly toWorld: Affine;
}

/** A placement, a node, or anything else that has a transform. */
export interface Thing {
  readonly path: KeyPath;
  readonly entry: JsonObject;
  /** To the world, from the frame in which its transform is written. */
  readonly outer: Affine;
}

export function copyOf(document: JsonObject, id: number | undefined): Copy | undefined {
  const path = id === undefined ? undefined : placementPathOf(document, id);
  if (id === undefined || !path) return undefined;
  const creation = entryAt(document, path)!.creation as string;
  return { id, creation, toWorld: frameOf(document, path) };
}

export function enteredCopy({ document, entered }: Work): Copy | undefined {
  return copyOf(document, entered);
}

/** The copy on which a creation's nodes are shown: the entered one, or else the first in sight. */
export function shownCopy(work: Work, creation: string): Copy | undefined {
  const entered = enteredCopy(work);
  if (entered?.creation === creation) return entered;
  const { document } = work;
  const first = placementsIn(document).find(
    (entry, i) => entry.creation === creation && !isHidden(document, ['placements', i]),
  );
  return copyOf(document, first?.id);
}

export function isFree(document: JsonObject, path: KeyPath | undefined): boolean {
  return path !== undefined && !isLocked(document, path) && !isHidden(document, path);
}

export function isFreePlacement(document: JsonObject, id: number): boolean {
  return isFree(document, placementPathOf(document, id));
}

/** Leaves out the nodes of a creation that stands nowhere. */
export function thingsAt(work: Work, paths: readonly KeyPath[]): Thing[] {
  const { document } = work;
  const copies = new Map<unknown, Copy | undefined>();
  return paths.flatMap((path) => {
    const entry = entryAt(document, path)!;
    const within = frameOf(document, parentPathOf(document, path));
    if (isPlacementPath(path)) return { path, entry, outer: within };
    if (!copies.has(path[1])) copies.set(path[1], shownCopy(work, String(path[1])));
    const copy = copies.get(path[1]);
    return copy ? { path, entry, outer: compose(copy.toWorld, within) } : [];
  });
}

/** The one selected node, if it is all that is selected and it may be changed. */
export function soleNode(work: Work): Thing | undefined {
  const { nodes, placements } = work.selection;
  if (nodes.length !== 1 || placements.length > 0) return undefined;
  const path = pathOfNode(nodes[0]);
  return isFree(work.document, path) ? thingsAt(work, [path])[0] : undefined;
}
