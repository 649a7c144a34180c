/**
 * Every node that has been built, by the identity of what it was built from, for as long as that
 * lives. An edit keeps the chunks that it leaves alone, and with them all that is above only those.
 */
import type { Chunk } from '../chunk';
import { packPiece, type Piece } from './piece';
import type { Built } from './work';

/** With flat faces merged. */
export const leaves = new WeakMap<Chunk, Built>();

/** By the root. */
export const tails = new WeakMap<Built, readonly Built[]>();

/** By the first child. */
const parents = new WeakMap<Built, { children: readonly Built[]; parent: Built }>();

const unmerged = new WeakMap<Chunk, Built>();

export function parentOf(children: readonly Built[]): Built | undefined {
  const known = parents.get(children[0]);
  if (known?.children.length !== children.length) return undefined;
  return known.children.every((child, i) => child === children[i]) ? known.parent : undefined;
}

export function rememberParent(children: readonly Built[], parent: Built): void {
  parents.set(children[0], { children, parent });
}

export function rememberLeaf(chunk: Chunk, leaf: Built): void {
  leaves.set(chunk, leaf);
  unmerged.delete(chunk);
}

/** @param piece The chunk as it is, packed by another thread. */
export function rememberUnmerged(chunk: Chunk, piece: Piece): void {
  unmerged.set(chunk, { piece, distance: 0, error: 0 });
}

/** Until it has been merged, a chunk stands for itself. */
export function leafOf(chunk: Chunk): Built {
  const known = leaves.get(chunk) ?? unmerged.get(chunk);
  if (!known) rememberUnmerged(chunk, packPiece(chunk));
  return known ?? unmerged.get(chunk)!;
}
