/**
 * Blocks of GPU memory that come and go, in a few large buffers.
 *
 * A page hands out its bytes in order. When it is full, or mostly dead, its live blocks are copied on
 * the GPU into a new buffer of a fitting size, which is amortised constant work and needs no free
 * list. The new buffer is known to be good before anything changes, so a failure loses nothing.
 */
import { Refusal } from '../../shared/refusal';
import { rounded } from '../../shared/wording';
import { checked } from './device';

/** Both may change whenever `Regions.version` does. */
export interface Block {
  readonly page: number;
  readonly byteOffset: number;
  readonly byteLength: number;
}

type Placed = { -readonly [Key in keyof Block]: Block[Key] };

interface Page {
  buffer: GPUBuffer | undefined;
  /** In the order of their offsets. */
  readonly blocks: Set<Placed>;
  end: number;
  live: number;
}

export interface RegionLimits {
  /** The most that one binding may hold. */
  readonly pageBytes: number;
  readonly leastBytes: number;
}

/** A page is made this many times its live bytes, and shrinks when it is four times them. */
const HEADROOM = 1.5;
const SLACK = 4;

/** Calls of `add` and `trim` must not overlap. */
export class Regions {
  /** Counts the times that blocks have moved. */
  version = 0;
  private pages: Page[] = [];

  constructor(
    private readonly device: GPUDevice,
    private readonly label: string,
    private readonly limits: RegionLimits,
  ) {}

  get buffers(): GPUBuffer[] {
    return this.pages.map((page) => page.buffer!);
  }

  get bytes(): number {
    return this.buffers.reduce((sum, buffer) => sum + buffer.size, 0);
  }

  /** Takes all of them or, rejecting, none. Each one's length is a multiple of 16 bytes. */
  async add(contents: readonly ArrayBufferView[]): Promise<Block[]> {
    const blocks: Block[] = [];
    let coming = contents.reduce((sum, each) => sum + each.byteLength, 0);
    try {
      for (const data of contents) {
        const { byteLength } = data;
        const page =
          this.pages.find((each) => each.end + byteLength <= each.buffer!.size) ??
          (await this.makeRoom(byteLength, coming));
        const block = { page: this.pages.indexOf(page), byteOffset: page.end, byteLength };
        this.device.queue.writeBuffer(page.buffer!, page.end, data);
        page.blocks.add(block);
        page.end += byteLength;
        page.live += byteLength;
        coming -= byteLength;
        blocks.push(block);
      }
      return blocks;
    } catch (error) {
      for (const block of blocks) this.free(block);
      throw error;
    }
  }

  /** The copies are submitted at once, so the blocks may then move or be freed. */
  async read(blocks: readonly Block[]): Promise<Uint32Array[]> {
    if (blocks.length === 0) return [];
    const { device, label } = this;
    let size = 0;
    const offsets = blocks.map(({ byteLength }) => (size += byteLength) - byteLength);
    const buffer = device.createBuffer({
      label,
      size,
      usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
    });
    try {
      const encoder = device.createCommandEncoder({ label });
      blocks.forEach(({ page, byteOffset, byteLength }, i) =>
        encoder.copyBufferToBuffer(
          this.pages[page].buffer!,
          byteOffset,
          buffer,
          offsets[i],
          byteLength,
        ),
      );
      device.queue.submit([encoder.finish()]);
      await buffer.mapAsync(GPUMapMode.READ);
      const bytes = buffer.getMappedRange().slice(0);
      return blocks.map(({ byteLength }, i) => new Uint32Array(bytes, offsets[i], byteLength / 4));
    } finally {
      buffer.destroy();
    }
  }

  /** Its memory is given back by the next `trim`, or reused when its page is next copied. */
  free(block: Block): void {
    const page = this.pages[block.page];
    if (page.blocks.delete(block)) page.live -= block.byteLength;
  }

  async trim(): Promise<void> {
    if (this.pages.some((page) => page.live === 0)) {
      for (const page of this.pages) if (page.live === 0) page.buffer!.destroy();
      this.pages = this.pages.filter((page) => page.live > 0);
      this.pages.forEach(({ blocks }, page) => blocks.forEach((block) => (block.page = page)));
      this.version++;
    }
    for (const page of this.pages) {
      const size = this.sizeFor(page.live);
      if (SLACK * page.live < page.buffer!.size && size < page.buffer!.size)
        await this.relocate(page, size);
    }
  }

  destroy(): void {
    for (const buffer of this.buffers) buffer.destroy();
    this.pages = [];
  }

  private sizeFor(bytes: number): number {
    const { leastBytes, pageBytes } = this.limits;
    return Math.min(Math.max(16 * Math.ceil((HEADROOM * bytes) / 16), leastBytes), pageBytes);
  }

  /** Grows a page if one can grow, and otherwise starts one: first with room to spare, then with none. */
  private async makeRoom(needed: number, coming: number): Promise<Page> {
    const { pageBytes } = this.limits;
    // A page that is nearly at the limit would be copied again and again for little gain.
    const growing = this.pages.find(({ live }) => live + needed <= 0.8 * pageBytes);
    if (growing && (await this.relocate(growing, this.sizeFor(growing.live + coming))))
      return growing;

    const page: Page = { buffer: undefined, blocks: new Set(), end: 0, live: 0 };
    for (const size of [this.sizeFor(coming), Math.min(coming, pageBytes), needed]) {
      if (needed > pageBytes || !(await this.relocate(page, size))) continue;
      this.pages.push(page);
      return page;
    }
    const megabytes = (bytes: number): number => rounded(bytes / 2 ** 20);
    throw new Refusal(
      `the GPU has no room for ${megabytes(coming)} MB more of ${this.label}, beside the ${megabytes(this.bytes)} MB that it holds`,
    );
  }

  /** False if there is no memory for it, and then nothing has changed. */
  private async relocate(page: Page, size: number): Promise<boolean> {
    const { device, label } = this;
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST | GPUBufferUsage.COPY_SRC;
    const buffer = await checked(device, () => device.createBuffer({ label, size, usage })).catch(
      () => undefined,
    );
    if (!buffer) return false;

    const runs: { from: number; to: number; length: number }[] = [];
    page.end = 0;
    for (const block of page.blocks) {
      const last = runs.at(-1);
      if (last && last.from + last.length === block.byteOffset) last.length += block.byteLength;
      else runs.push({ from: block.byteOffset, to: page.end, length: block.byteLength });
      block.byteOffset = page.end;
      page.end += block.byteLength;
    }
    const encoder = device.createCommandEncoder({ label });
    for (const { from, to, length } of runs)
      encoder.copyBufferToBuffer(page.buffer!, from, buffer, to, length);
    device.queue.submit([encoder.finish()]);
    page.buffer?.destroy();
    page.buffer = buffer;
    this.version++;
    return true;
  }
}
