import { Refusal } from '../../../shared/refusal';
import { Table } from '../../gpu/table';

const ROW_WORDS = 4;

/** It is made this many times what it holds. */
const HEADROOM = 1.5;

/** One buffer of blocks of rows. A block is uploaded once, until the dead ones fill it and all are laid anew. */
export class Shelf {
  readonly table: Table;
  /** By block, in rows. */
  private addresses = new Map<Uint32Array, number>();
  private end = 0;

  constructor(private readonly device: GPUDevice) {
    this.table = new Table(device, 'trees');
  }

  addressOf(block: Uint32Array): number {
    return this.addresses.get(block)!;
  }

  /** @param link May write addresses into blocks that were not on the shelf before. */
  lay(blocks: readonly Uint32Array<ArrayBuffer>[], link: () => void): void {
    const { table, device } = this;
    const bytesOf = (some: readonly Uint32Array[]): number =>
      some.reduce((sum, { byteLength }) => sum + byteLength, 0);
    const live = bytesOf(blocks);
    // A table's size is a power of two.
    const most = 2 ** Math.floor(Math.log2(device.limits.maxStorageBufferBindingSize));
    if (live > most) throw new Refusal('its triangles are too many for this GPU to trace');
    let added = blocks.filter((block) => !this.addresses.has(block));
    const room = table.buffer.size - 4 * ROW_WORDS * this.end;
    if (bytesOf(added) > room || 8 * live < table.buffer.size) {
      table.fit(Math.min(HEADROOM * live, most));
      [this.addresses, this.end, added] = [new Map<Uint32Array, number>(), 0, [...blocks]];
    }
    for (const block of added) {
      this.addresses.set(block, this.end);
      this.end += block.length / ROW_WORDS;
    }
    this.addresses = new Map(blocks.map((block) => [block, this.addressOf(block)]));
    link();
    for (const block of added)
      device.queue.writeBuffer(table.buffer, 4 * ROW_WORDS * this.addressOf(block), block);
  }
}
