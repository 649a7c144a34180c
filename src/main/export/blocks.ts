/** Files are made and written a block at a time, so that a large one is never whole in memory. */

const BLOCK_BYTES = 2 ** 20;

/** Records of one size. Each is written by a call, at an offset in its block. */
export class Records {
  private block = new DataView(new ArrayBuffer(BLOCK_BYTES));
  private filled = 0;

  /** Gives the blocks that fill up meanwhile. */
  *add(
    count: number,
    bytes: number,
    write: (block: DataView, at: number, index: number) => void,
  ): Generator<Uint8Array> {
    for (let index = 0; index < count; index++) {
      if (this.filled + bytes > BLOCK_BYTES) yield this.rest();
      write(this.block, this.filled, index);
      this.filled += bytes;
    }
  }

  rest(): Uint8Array {
    const { block, filled } = this;
    this.block = new DataView(new ArrayBuffer(BLOCK_BYTES));
    this.filled = 0;
    return new Uint8Array(block.buffer, 0, filled);
  }
}

/** Pieces of text, as UTF-8. */
export function* textBlocks(pieces: Iterable<string>): Generator<Uint8Array> {
  let text = '';
  for (const piece of pieces) {
    text += piece;
    if (text.length < BLOCK_BYTES / 16) continue;
    yield Buffer.from(text);
    text = '';
  }
  yield Buffer.from(text);
}

/** Reads back as the same float32, and a round number is short. */
export function floatText(value: number): string {
  const short = Number(value.toPrecision(7));
  return String(Math.fround(short) === value ? short : Number(value.toPrecision(9)));
}
