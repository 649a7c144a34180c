/**
 * The lower level of the hierarchy: one solid's triangles at level 0, in its creation's frame. It
 * holds the bake's own chunks. Each has a tree that lasts as long as it does, so after an edit only
 * the new chunks and the small tree over all of them are built.
 */
import type { Work } from '../../work';
import type { Chunk } from '../chunk';
import { RayTree } from '../unbaked/ray-tree';
import { ItemTree, orderOf } from './item-tree';

const chunkTrees = new WeakMap<Chunk, RayTree>();
const solidTrees = new WeakMap<readonly Chunk[], SolidTree>();

export class SolidTree extends ItemTree {
  /** @param trees One for each chunk. */
  private constructor(
    readonly chunks: readonly Chunk[],
    readonly trees: readonly RayTree[],
    order: Uint32Array,
  ) {
    super(
      trees.map(({ bounds }) => bounds),
      order,
    );
  }

  /** The same tree for the same list. No chunk may be empty. */
  static *of(chunks: readonly Chunk[]): Work<SolidTree> {
    if (solidTrees.has(chunks)) return solidTrees.get(chunks)!;
    for (const chunk of chunks) {
      if (chunkTrees.has(chunk)) continue;
      chunkTrees.set(chunk, new RayTree(chunk));
      yield;
    }
    const trees = chunks.map((chunk) => chunkTrees.get(chunk)!);
    const order = yield* orderOf(trees.map(({ bounds }) => bounds));
    if (!solidTrees.has(chunks)) solidTrees.set(chunks, new SolidTree(chunks, trees, order));
    return solidTrees.get(chunks)!;
  }
}
