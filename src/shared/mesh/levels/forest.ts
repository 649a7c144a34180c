/** The form in which a view takes a hierarchy, whole or not. */
import { type Box, enclosing } from '../../geometry/box';
import type { Chunk } from '../chunk';
import { familiesOf, type Family } from './families';
import { leafOf, parentOf, tails } from './known';
import type { Built } from './work';

/** Its distance and error are never less than a child's. */
export interface LevelNode extends Built {
  readonly level: number;
  /** Its place in the list of nodes, which is later than this node's. */
  readonly parent: number | undefined;
  /** Around this node and all below it. */
  readonly bounds: Box;
}

/** The nodes of a forest so far, beside what each was made from. */
class Grower {
  readonly nodes: { -readonly [Key in keyof LevelNode]: LevelNode[Key] }[] = [];
  private readonly builts: Built[] = [];

  /** Gives its place. Its children are those from `start` up to `end`. */
  add(built: Built, start = 0, end = 0): number {
    const { nodes } = this;
    const { piece, distance, error } = built;
    let { bounds } = piece;
    for (let child = start; child < end; child++) {
      nodes[child].parent = nodes.length;
      bounds = enclosing(bounds, nodes[child].bounds);
    }
    const level = end > start ? nodes[start].level + 1 : 0;
    nodes.push({ piece, distance, error, level, parent: undefined, bounds });
    return this.builts.push(built) - 1;
  }

  /** Gives the places of the next level's nodes, with none where one has yet to be built. */
  addParents(
    row: readonly (number | undefined)[],
    families: readonly Family[],
  ): (number | undefined)[] {
    const parents: (number | undefined)[] = [];
    for (const [start, end] of families) {
      const [first, last] = [row[start], row[end - 1]];
      const areAll = first !== undefined && last === first + end - start - 1;
      const parent = areAll && parentOf(this.builts.slice(first, last + 1));
      parents.push(parent ? this.add(parent, first, last + 1) : undefined);
    }
    return parents;
  }

  addTail(root: number): void {
    for (const level of tails.get(this.builts[root]) ?? [])
      this.add(level, this.nodes.length - 1, this.nodes.length);
  }
}

/** As much of the hierarchy as has been built. It always holds the whole surface of the chunks. */
export function forestOf(chunks: readonly Chunk[]): readonly LevelNode[] {
  const grower = new Grower();
  let row: (number | undefined)[] = [];
  for (const chunk of chunks) row.push(grower.add(leafOf(chunk)));
  for (const families of familiesOf(chunks)) row = grower.addParents(row, families);
  if (row[0] !== undefined) grower.addTail(row[0]);
  return grower.nodes;
}
