/**
 * A creation's levels of detail, as a tree. Its leaves are the chunks, with flat faces merged. Each
 * node above joins up to eight neighbours into a quarter of their triangles, until one root holds the
 * whole creation; above the root, each level halves the last.
 *
 * Every node keeps its outer border as level 0 has it. So any set of nodes with exactly one on each
 * path from a leaf to the top is the whole surface, with no crack.
 *
 * The chunks that these functions take are in the octree's order.
 */
import type { Chunk } from '../chunk';
import { familiesOf } from './families';
import { forestOf, type LevelNode } from './forest';
import { leafOf, leaves, parentOf, rememberLeaf, rememberParent, tails } from './known';
import type { Built, LevelWork } from './work';

export type { LevelNode };

/** Small, so that work which is no longer wanted soon ends. */
const TRIANGLES_PER_JOB = 25_000;

/** Runs the items in batches of about equal cost. */
async function inBatches<Item>(
  items: readonly Item[],
  trianglesOf: (item: Item) => number,
  run: (batch: Item[]) => Promise<Built[]>,
  keep: (item: Item, built: Built) => void,
): Promise<void> {
  const batches: Item[][] = [];
  let filled = Infinity;
  for (const item of items) {
    if (filled >= TRIANGLES_PER_JOB) {
      batches.push([]);
      filled = 0;
    }
    batches[batches.length - 1].push(item);
    filled += trianglesOf(item);
  }
  await Promise.all(
    batches.map(async (batch) => (await run(batch)).forEach((built, i) => keep(batch[i], built))),
  );
}

/** Builds the nodes that are missing. What it has built stays known, even if it fails later. */
export async function buildHierarchy(
  chunks: readonly Chunk[],
  cell: number,
  work: LevelWork,
): Promise<readonly LevelNode[]> {
  await inBatches(
    chunks.filter((chunk) => !leaves.has(chunk)),
    (chunk) => chunk.indices.length / 3,
    (batch) => work.merge({ chunks: batch, cell }),
    (chunk, leaf) => leaves.has(chunk) || rememberLeaf(chunk, leaf),
  );
  let row = chunks.map(leafOf);
  const found = new Map<readonly Built[], Built | undefined>();
  for (const ranges of familiesOf(chunks)) {
    const families = ranges.map(([start, end]) => row.slice(start, end));
    for (const family of families) found.set(family, parentOf(family));
    await inBatches(
      families.filter((family) => !found.get(family)),
      (family) => family.reduce((sum, { piece }) => sum + piece.triangles, 0),
      (batch) => work.coarsen(batch),
      (family, parent) => found.set(family, parent) && rememberParent(family, parent),
    );
    row = families.map((family) => found.get(family)!);
  }
  if (!tails.has(row[0])) tails.set(row[0], await work.tail(row[0]));
  // A build that shares chunks with this one may have put its own parents above them meanwhile.
  for (const [family, parent] of found) rememberParent(family, parent!);
  return forestOf(chunks);
}

/**
 * Makes a hierarchy known that was built earlier. Nothing above a lost node is taken.
 * @param nodes In the order in which `buildHierarchy` gave them.
 */
export function restoreHierarchy(
  chunks: readonly (Chunk | Pick<Chunk, 'origin'>)[],
  nodes: readonly (Built | undefined)[],
): void {
  let next = chunks.length;
  let row = chunks.map((chunk, i) => {
    if (!nodes[i] || !('indices' in chunk)) return undefined;
    rememberLeaf(chunk, nodes[i]);
    return nodes[i];
  });
  const areAll = (builts: (Built | undefined)[]): builts is Built[] => builts.every(Boolean);
  for (const families of familiesOf(chunks)) {
    row = families.map(([start, end]) => {
      const [children, parent] = [row.slice(start, end), nodes[next++]];
      if (!parent || !areAll(children)) return undefined;
      rememberParent(children, parent);
      return parent;
    });
  }
  const tail = nodes.slice(next);
  if (row[0] && areAll(tail)) tails.set(row[0], tail);
}

export interface Level {
  readonly triangles: number;
  /** In metres: the greatest of its nodes'. */
  readonly distance: number;
  readonly error: number;
}

/** From level 0 up. Each is the whole creation. */
export function levelsOf(nodes: readonly LevelNode[]): Level[] {
  const levels: Level[] = [];
  for (const { level, piece, distance, error } of nodes) {
    const sum = levels[level] ?? { triangles: 0, distance: 0, error: 0 };
    levels[level] = {
      triangles: sum.triangles + piece.triangles,
      distance: Math.max(sum.distance, distance),
      error: Math.max(sum.error, error),
    };
  }
  return levels;
}
