import type { ShapeEntry } from '../../shared/document/node-schema';
import { numbersOf, type Palette } from '../../shared/document/palette';
import type { Vector } from '../../shared/geometry/vector';
import type { Chunk } from '../../shared/mesh/chunk';
import { chunkNumber } from '../../shared/mesh/lattice';
import type { ThinFeature } from '../../shared/mesh/thin-features';

/** What contouring a whole chunk tells, beside its triangles. A patch tells none of it. */
export interface Findings {
  /** Each with its shape, which an edit elsewhere leaves as it is, and not with the shape's number. */
  readonly thin: readonly (Omit<ThinFeature, 'source'> & { node: ShapeEntry | undefined })[];
  readonly bricks: number;
  readonly instructions: number;
}

export interface Entry {
  readonly origin: Vector;
  readonly chunk: Chunk | undefined;
  /** Missing until the chunk has been contoured whole. */
  readonly findings: Findings | undefined;
}

function trianglesOf(entry: Entry | undefined): number {
  return (entry?.chunk?.indices.length ?? 0) / 3;
}

/** A bake's chunks, by place. Tables of successive versions share the entries that did not change. */
export class ChunkTable {
  triangles = 0;

  /** Both are in the octree's order, which is the same at any number of threads. */
  private numbers: number[] = [];
  private list: Entry[] = [];
  private meshes: readonly Chunk[] | undefined;

  get entries(): readonly Entry[] {
    return this.list;
  }

  /** The same list until a chunk changes. */
  get chunks(): readonly Chunk[] {
    return (this.meshes ??= this.list.map(({ chunk }) => chunk).filter((chunk) => !!chunk));
  }

  copy(): ChunkTable {
    const copy = new ChunkTable();
    copy.triangles = this.triangles;
    copy.numbers = this.numbers.slice();
    copy.list = this.list.slice();
    copy.meshes = this.meshes;
    return copy;
  }

  get(origin: Vector): Entry | undefined {
    const number = chunkNumber(origin);
    const at = this.placeOf(number);
    return this.numbers[at] === number ? this.list[at] : undefined;
  }

  set(entry: Entry): void {
    const number = chunkNumber(entry.origin);
    const at = this.placeOf(number);
    const replaced = this.numbers[at] === number ? 1 : 0;
    this.numbers.splice(at, replaced, number);
    const old = this.list.splice(at, replaced, entry).at(0);
    this.triangles += trianglesOf(entry) - trianglesOf(old);
    if (entry.chunk !== old?.chunk) this.meshes = undefined;
  }

  /** Gives materials the numbers of another palette. One that it lacks becomes the default. */
  renumber(from: Palette, to: Palette): void {
    if (from.every((name, i) => name === to[i])) return;
    const numbers = numbersOf(to);
    const renumbered = Uint16Array.from(from, (name) => numbers.get(name) ?? 0);
    for (const entry of this.list) {
      const { chunk } = entry;
      if (!chunk?.materials.some((material) => renumbered[material] !== material)) continue;
      const materials = chunk.materials.map((material) => renumbered[material]);
      this.set({ ...entry, chunk: { ...chunk, materials } });
    }
  }

  private placeOf(number: number): number {
    let [low, high] = [0, this.numbers.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.numbers[middle] < number) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
