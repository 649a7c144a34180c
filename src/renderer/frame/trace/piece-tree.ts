/** The lowest level of the hierarchy that rays walk: one piece's triangles. */
import { cornerRowsOf } from '../../../shared/mesh/levels/piece';
import { FlatTree } from '../../../shared/mesh/trace/flat-tree';
import { orderOfCentres } from '../../../shared/mesh/trace/item-tree';
import type { Work } from '../../../shared/work';
import { type Glow, glowsAmong } from './glows';
import { rowsOf, TRACED, type TreeRows } from './rows';

const IN_LEAF = TRACED.TRACED_TRIANGLES;

export interface PieceTree extends TreeRows {
  /** In its creation's frame, by the places of their materials in its palette. */
  readonly glows: readonly Glow[];
}

/** @param glowing Places in its palette. */
export function* treeOfPiece(
  words: Uint32Array,
  triangles: number,
  glowing: readonly number[],
): Work<PieceTree> {
  const floats = new Float32Array(words.buffer, words.byteOffset, words.length);
  const corners = cornerRowsOf({ words, triangles });
  const along = (triangle: number, corner: number, axis: number): number =>
    floats[4 * corners[4 * triangle + corner] + axis];
  const least = (i: number, axis: number): number =>
    Math.min(along(i, 0, axis), along(i, 1, axis), along(i, 2, axis));
  const greatest = (i: number, axis: number): number =>
    Math.max(along(i, 0, axis), along(i, 1, axis), along(i, 2, axis));
  const order = yield* orderOfCentres(
    [0, 1, 2].map((axis) =>
      new Float64Array(triangles).map((_, i) => least(i, axis) + greatest(i, axis)),
    ),
  );
  /** The last leaf is filled up with the last triangle. */
  const inLeaf = (leaf: number, i: number): number =>
    order[Math.min(IN_LEAF * leaf + i, triangles - 1)];
  const leaves = Math.ceil(triangles / IN_LEAF);
  const tree = new FlatTree(leaves, (leaf, boxes, at) => {
    for (let axis = 0; axis < 3; axis++) {
      let [low, high] = [Infinity, -Infinity];
      for (let i = 0; i < IN_LEAF; i++) {
        low = Math.min(low, least(inLeaf(leaf, i), axis));
        high = Math.max(high, greatest(inLeaf(leaf, i), axis));
      }
      boxes[at + axis] = low;
      boxes[at + 3 + axis] = high;
    }
  });
  yield;
  const rows = rowsOf(tree, { leaves, rowsEach: IN_LEAF }, (leaf, made, at) => {
    for (let word = 0; word < 4 * IN_LEAF; word++)
      made[at + word] = corners[4 * inLeaf(leaf, word >> 2) + (word & 3)];
  });
  return { ...rows, glows: glowsAmong(floats, corners, glowing) };
}
