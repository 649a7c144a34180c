/**
 * A creation's levels of detail, as a tree. Its leaves are the chunks, with flat faces merged. Each
 * node above joins up to eight neighbours into a quarter of their triangles, until one root holds the
 * whole creation; above the root, each level halves the last.
 *
 * Every node keeps its outer border as level 0 has it. So any set of nodes with exactly one on each
 * path from a leaf to the top is the whole surface, with no crack.
 */
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';

import { type Box, enclosingAll } from '../../geometry/box';
import { perAxis, type Vector } from '../../geometry/vector';
import type { Chunk, Mesh } from '../chunk';
import { CHUNK } from '../lattice';
import { coarsen, type Part, tailOf } from './coarsen';
import { packPiece, type Piece } from './piece';
import { mergePlanar } from './planar';

export interface Built extends Part {
  readonly piece: Piece;
}

export interface LevelNode {
  readonly piece: Piece;
  readonly level: number;
  /** Its place in the list of nodes, which is later than this node's. The last has none. */
  readonly parent: number | undefined;
  /** As a `Part` has them. The error is never less than a child's. */
  readonly distance: number;
  readonly error: number;
  /** Around this node and all below it. */
  readonly bounds: Box;
}

/** The work of a hierarchy, which a caller may hand to other threads. */
export interface LevelWork {
  merge(task: { chunks: readonly Mesh[]; cell: number }): Promise<Built[]>;
  coarsen(families: readonly (readonly Part[])[]): Promise<Built[]>;
  tail(root: Part): Promise<Built[]>;
}

async function built(make: () => Part[]): Promise<Built[]> {
  await MeshoptSimplifier.ready;
  return make().map((part) => ({ ...part, piece: packPiece(part.mesh) }));
}

export const levelWork: LevelWork = {
  merge: ({ chunks, cell }) =>
    built(() => chunks.map((chunk) => ({ mesh: mergePlanar(chunk, cell), distance: 0, error: 0 }))),
  coarsen: (families) => built(() => families.map(coarsen)),
  tail: (root) => built(() => tailOf(root)),
};

const TRIANGLES_PER_JOB = 50_000;

/** Runs the items in batches of about equal cost, and gives the results in order. */
async function inBatches<Item>(
  items: readonly Item[],
  meshesOf: (item: Item) => readonly Mesh[],
  run: (batch: Item[]) => Promise<Built[]>,
): Promise<Built[]> {
  const batches: Item[][] = [];
  let filled = Infinity;
  for (const item of items) {
    if (filled >= TRIANGLES_PER_JOB) {
      batches.push([]);
      filled = 0;
    }
    batches[batches.length - 1].push(item);
    for (const mesh of meshesOf(item)) filled += mesh.indices.length / 3;
  }
  return (await Promise.all(batches.map(run))).flat();
}

/** A node that has no parent yet. `place` counts nodes of its own size from the lattice's origin. */
interface Orphan {
  readonly index: number;
  readonly place: Vector;
  readonly part: Part;
}

function parentPlace({ place }: Orphan): Vector {
  return perAxis((i) => place[i] >> 1);
}

/** Halving never joins the two sides of the origin, so the last few nodes are joined wherever they are. */
function familiesOf(orphans: readonly Orphan[]): Orphan[][] {
  const spans = [0, 1, 2].map((i) => new Set(orphans.map(({ place }) => place[i])).size);
  if (spans.every((span) => span <= 2)) return [[...orphans]];
  const families = new Map<string, Orphan[]>();
  for (const orphan of orphans) {
    const key = parentPlace(orphan).join();
    if (!families.get(key)?.push(orphan)) families.set(key, [orphan]);
  }
  return [...families.values()];
}

/** @param chunks In the octree's order, which keeps each node's triangles near their neighbours. */
export async function buildHierarchy(
  chunks: readonly Chunk[],
  cell: number,
  work = levelWork,
): Promise<LevelNode[]> {
  const nodes: LevelNode[] = [];
  const add = (
    { piece, mesh, distance, error }: Built,
    place: Vector,
    children: readonly Orphan[],
  ): Orphan => {
    const below = children.map(
      ({ index }) => (nodes[index] = { ...nodes[index], parent: nodes.length }),
    );
    const bounds = enclosingAll([piece.bounds, ...below.map((node) => node.bounds)])!;
    const level = below.length > 0 ? below[0].level + 1 : 0;
    nodes.push({ piece, level, parent: undefined, distance, error, bounds });
    return { index: nodes.length - 1, place, part: { mesh, distance, error } };
  };

  const merged = await inBatches(
    chunks,
    (chunk) => [chunk],
    (batch) => work.merge({ chunks: batch, cell }),
  );
  let orphans = merged.map((leaf, i) =>
    add(
      leaf,
      perAxis((axis) => chunks[i].origin[axis] / CHUNK),
      [],
    ),
  );
  merged.length = 0;
  while (orphans.length > 1) {
    const families = familiesOf(orphans);
    const parents = await inBatches(
      families.map((family) => family.map(({ part }) => part)),
      (parts) => parts.map(({ mesh }) => mesh),
      (batch) => work.coarsen(batch),
    );
    orphans = parents.map((parent, i) => add(parent, parentPlace(families[i][0]), families[i]));
  }
  for (const level of await work.tail(orphans[0].part))
    orphans = [add(level, orphans[0].place, orphans)];
  return nodes;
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
