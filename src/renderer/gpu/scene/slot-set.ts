/**
 * A set of slots that finds its least and its greatest member without a scan. It is a tree of
 * bitmaps, in which a bit says that the word below it is not empty: five levels hold 33 million.
 */
export class SlotSet {
  /** From the bit for each slot up to a single word. */
  private readonly levels: Int32Array[] = [];

  constructor(capacity: number) {
    let words = capacity;
    do {
      words = Math.ceil(words / 32);
      this.levels.push(new Int32Array(words));
    } while (words > 1);
  }

  add(slot: number): void {
    for (const level of this.levels) {
      const before = level[slot >>> 5];
      level[slot >>> 5] = before | (1 << (slot & 31));
      if (before) return;
      slot >>>= 5;
    }
  }

  delete(slot: number): void {
    for (const level of this.levels) {
      if ((level[slot >>> 5] &= ~(1 << (slot & 31)))) return;
      slot >>>= 5;
    }
  }

  least(): number | undefined {
    return this.descend((word) => word & -word);
  }

  greatest(): number | undefined {
    return this.descend((word) => word);
  }

  /** At each level, follows the highest of the bits that `keep` leaves. */
  private descend(keep: (word: number) => number): number | undefined {
    let slot = 0;
    for (let depth = this.levels.length - 1; depth >= 0; depth--) {
      const word = this.levels[depth][slot];
      if (!word) return undefined;
      slot = 32 * slot + 31 - Math.clz32(keep(word));
    }
    return slot;
  }
}
