import { HEAP_WORDS, TABLE_ALIGNMENT } from '../../shared/field/table-heap';
import type { TableChanges } from '../../shared/protocol/sampler';
import type { KeyedBatch, KeyedTable } from './thread-channel';

function alignedLength({ words }: KeyedTable): number {
  return TABLE_ALIGNMENT * Math.ceil(words.length / TABLE_ALIGNMENT);
}

function lengthOf(tables: readonly KeyedTable[]): number {
  return tables.reduce((sum, table) => sum + alignedLength(table), 0);
}

/** The host's record of the stored tables that one device holds. All of it is in words. */
export class DeviceTables {
  private readonly starts = new Map<string, number>();
  private used = 0;
  private room = 0;

  /** Writes the tables' addresses into the batch's tape, and gives what the device must do first. */
  place({ tape, tables }: KeyedBatch): TableChanges {
    const wanted = this.used + lengthOf(tables.filter(({ key }) => !this.starts.has(key)));
    const startsAgain = wanted > this.room;
    if (startsAgain) {
      this.room = Math.max(
        Math.min(2 ** Math.ceil(Math.log2(wanted)), HEAP_WORDS),
        lengthOf(tables),
      );
      this.used = 0;
      this.starts.clear();
    }
    const added: { at: number; words: Float32Array }[] = [];
    for (const table of tables) {
      if (!this.starts.has(table.key)) {
        // Shared memory cannot be sent to a page.
        added.push({ at: this.used, words: table.words.slice() });
        this.starts.set(table.key, this.used);
        this.used += alignedLength(table);
      }
      for (const at of table.at) tape[at] = this.starts.get(table.key)! / TABLE_ALIGNMENT;
    }
    return { room: startsAgain ? this.room : undefined, added };
  }
}
