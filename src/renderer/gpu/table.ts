/** At least one of any struct, as a binding must hold. */
const LEAST_BYTES = 256;

/** A storage buffer that is written whole, and replaced only when its contents outgrow it or leave most of it idle. */
export class Table {
  buffer: GPUBuffer;

  constructor(
    private readonly device: GPUDevice,
    private readonly label: string,
  ) {
    this.buffer = this.create(0);
  }

  /** Gives the bytes that it uploaded. */
  write(contents: ArrayBuffer | ArrayBufferView): number {
    this.fit(contents.byteLength);
    this.device.queue.writeBuffer(this.buffer, 0, contents);
    return contents.byteLength;
  }

  /** A new buffer holds zeros. */
  fit(bytes: number): void {
    const { size } = this.buffer;
    if (bytes <= size && (4 * bytes > size || size === LEAST_BYTES)) return;
    this.buffer.destroy();
    this.buffer = this.create(bytes);
  }

  destroy(): void {
    this.buffer.destroy();
  }

  private create(bytes: number): GPUBuffer {
    const size = Math.max(2 ** Math.ceil(Math.log2(bytes)), LEAST_BYTES);
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST;
    return this.device.createBuffer({ label: this.label, size, usage });
  }
}
