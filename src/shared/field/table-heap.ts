/**
 * Holds the tables that are too large to copy into every tape, such as a sampled mesh. An instruction
 * carries only its table's address.
 */
import { Refusal } from '../refusal';

/** An address counts in this many words, so that float32 holds every one exactly. */
export const TABLE_ALIGNMENT = 16;

/** 256 MB. */
export const HEAP_WORDS = 2 ** 26;

export class TableHeap {
  /** The words in use. */
  used = 0;
  /** Rises whenever the heap is emptied, which voids every address. */
  generation = 0;

  private addresses = new WeakMap<Float32Array, number>();

  constructor(readonly words: Float32Array) {}

  /** Copies in those of these tables that are new, at the cost of all others if there is no room. */
  hold(tables: readonly Float32Array[]): void {
    if (tables.every((table) => this.add(table))) return;
    this.addresses = new WeakMap();
    this.used = 0;
    this.generation++;
    if (tables.every((table) => this.add(table))) return;
    throw new Refusal(
      `its meshes and images take more than ${this.words.byteLength / 2 ** 20} MB as samples. ` +
        'Sample them more coarsely, or split the creation.',
    );
  }

  /** Of a table that it holds. */
  addressOf(table: Float32Array): number {
    return this.addresses.get(table)!;
  }

  private add(table: Float32Array): boolean {
    if (this.addresses.has(table)) return true;
    if (this.used + table.length > this.words.length) return false;
    this.words.set(table, this.used);
    this.addresses.set(table, this.used / TABLE_ALIGNMENT);
    this.used += TABLE_ALIGNMENT * Math.ceil(table.length / TABLE_ALIGNMENT);
    return true;
  }
}
