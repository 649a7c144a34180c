/** Tells how alike creations are, without writing any of them out whole. */
import { crc32 } from 'node:zlib';

import { align } from '../../shared/document/align';
import { formOf, geometryOf } from '../../shared/document/geometry';
import { sameJson } from '../../shared/document/json';
import type { NodeEntry } from '../../shared/document/node-schema';
import type { Creation } from '../../shared/document/schema';
import type { Bake } from './bake';

/** Whether the later one keeps at least half of the earlier one's nodes, on the same lattice. */
export function areRelated(earlier: Creation, later: Creation): boolean {
  if (earlier.cell !== later.cell) return false;
  return 2 * align(earlier.shapes, later.shapes).removed.length <= earlier.shapes.length;
}

const sums = new WeakMap<Creation | NodeEntry, number>();

function sumOfNode(node: NodeEntry): number {
  return sums.get(node) ?? sums.set(node, crc32(formOf(node))).get(node)!;
}

/** The same for creations of one geometry, and seldom for others. An edit reads only its own nodes. */
export function geometryMarkOf(creation: Creation): number {
  let sum = sums.get(creation);
  if (sum === undefined) {
    sum = crc32(String(creation.cell));
    for (const node of creation.shapes)
      if (!node.hidden) sum = (Math.imul(sum, 31) + sumOfNode(node)) | 0;
    sums.set(creation, sum);
  }
  return sum;
}

/** Whether they bake to the same chunks, whatever their nodes and materials are called. */
export function sameGeometry(a: Creation, b: Creation): boolean {
  return a === b || (geometryMarkOf(a) === geometryMarkOf(b) && geometryOf(a) === geometryOf(b));
}

const marks = new WeakMap<Creation, string>();

/** The same for equal creations, and seldom for others. */
function markOf(creation: Creation): string {
  const { cell, shapes } = creation;
  const ends = (): string[] => [shapes.at(0), shapes.at(-1)].flatMap((n) => (n ? formOf(n) : []));
  if (!marks.has(creation)) marks.set(creation, [cell, shapes.length, ...ends()].join());
  return marks.get(creation)!;
}

/** Finds a bake by what its creation says, so that renaming or duplicating one bakes nothing. */
export class BakesByContent {
  private readonly byMark = new Map<string, Bake[]>();

  add(bake: Bake): void {
    const mark = markOf(bake.creation);
    if (!this.byMark.get(mark)?.push(bake)) this.byMark.set(mark, [bake]);
  }

  find(creation: Creation): Bake | undefined {
    return this.byMark.get(markOf(creation))?.find((bake) => sameJson(bake.creation, creation));
  }
}
