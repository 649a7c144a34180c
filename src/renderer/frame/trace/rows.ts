/**
 * Flat trees as `shaders/trace/walk.wgsl` reads them, in rows of four words. A tree's boxes come first,
 * with the children of node n at row 3n, and then its leaves:
 *
 * - A placement has four rows. Three are the map into its creation, each with a part of its position.
 *   The last has its creation's number, `PIECE_IS_JOINTED` if it is posed, its own colour, and its id.
 * - A piece has one: the row of its triangles' tree, the word of its palette, its own row in its page, and
 *   its flags below the logarithm of that tree's first leaf.
 * - A leaf of triangles has a row for each: the rows of its corners within its piece, and its material.
 *
 * The corners themselves are those that are drawn, in the meshes' own buffers.
 */
import type { FlatTree } from '../../../shared/mesh/trace/flat-tree';

export const TRACED = {
  /** In a leaf. */
  TRACED_TRIANGLES: 2,
  PLACED_ROWS: 4,
  PIECE_ON_SECOND_PAGE: 1,
  PIECE_IS_TWO_SIDED: 2,
  PIECE_IS_JOINTED: 4,
  /** The glowing parts that rays are aimed at. */
  GLOWS: 32,
} as const;

/** Stands for infinity, which a shader need not have. */
const VAST = 1e18;

export interface TreeRows {
  readonly words: Uint32Array<ArrayBuffer>;
  /** Zero if it has no leaves. */
  readonly firstLeaf: number;
}

/** @param fill Writes a leaf's rows, from a word on. */
export function rowsOf(
  { boxes, firstLeaf }: FlatTree,
  { leaves, rowsEach }: Readonly<Record<'leaves' | 'rowsEach', number>>,
  fill: (leaf: number, words: Uint32Array, at: number) => void,
): TreeRows {
  const words = new Uint32Array(boxes.length + 4 * rowsEach * leaves);
  const floats = new Float32Array(words.buffer);
  for (let i = 0; i < boxes.length; i++) floats[i] = Math.min(Math.max(boxes[i], -VAST), VAST);
  for (let leaf = 0; leaf < leaves; leaf++) fill(leaf, words, boxes.length + 4 * rowsEach * leaf);
  return { words, firstLeaf: leaves > 0 ? firstLeaf : 0 };
}
