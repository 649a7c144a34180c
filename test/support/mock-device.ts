/** Devices with no GPU behind them. They hold buffers' bytes and list what was asked of them. */

const USAGE = { MAP_READ: 1, COPY_SRC: 4, COPY_DST: 8, UNIFORM: 64, STORAGE: 128, INDIRECT: 256 };

/** The usages that a scene's buffers need. luma.gl numbers them as WebGPU does. */
export const SCENE_USAGE = USAGE.STORAGE | USAGE.COPY_SRC | USAGE.COPY_DST;

function bytesOf(data: ArrayBuffer | ArrayBufferView): Uint8Array {
  return ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);
}

export interface MockBuffer {
  readonly label: string;
  readonly size: number;
  readonly usage: number;
  readonly bytes: Uint8Array;
  /** How many times. */
  destroyed: number;
  destroy(): void;
}

export interface Write {
  readonly label: string;
  readonly byteOffset: number;
  readonly byteLength: number;
}

export interface MockLog {
  /** Every GPU object, as its kind and its label. */
  readonly created: string[];
  readonly buffers: MockBuffer[];
  readonly writes: Write[];
}

function newBuffer(log: MockLog, label: string, size: number, usage: number): MockBuffer {
  const buffer = {
    label,
    size,
    usage,
    bytes: new Uint8Array(size),
    destroyed: 0,
    destroy: () => void buffer.destroyed++,
  };
  log.created.push(`buffer ${label}`);
  log.buffers.push(buffer);
  return buffer;
}

function write(log: MockLog, buffer: MockBuffer, byteOffset: number, bytes: Uint8Array): void {
  if (buffer.destroyed) throw new Error(`"${buffer.label}" was written after it was destroyed`);
  buffer.bytes.set(bytes, byteOffset);
  log.writes.push({ label: buffer.label, byteOffset, byteLength: bytes.length });
}

/** An encoder whose `passes` are the descriptors of those begun, each with its `commands`. */
export function mockEncoder() {
  const passes: object[] = [];
  const begin = (descriptor: object) => {
    const commands: unknown[][] = [];
    passes.push({ ...descriptor, commands });
    const listing =
      (name: string) =>
      (...args: unknown[]) =>
        commands.push([name, ...args]);
    return new Proxy({}, { get: (_, name: string) => listing(name) });
  };
  return { passes, beginComputePass: begin, beginRenderPass: begin };
}

export function mockDevice(): GPUDevice & MockLog {
  // Node has these only once Dawn is loaded.
  const globals = globalThis as Record<string, unknown>;
  globals.GPUBufferUsage ??= USAGE;
  globals.GPUShaderStage ??= { VERTEX: 1, FRAGMENT: 2, COMPUTE: 4 };

  const log: MockLog = { created: [], buffers: [], writes: [] };
  const maker =
    (kind: string) =>
    (descriptor: { label?: string } = {}) => {
      log.created.push(`${kind} ${descriptor.label}`);
      return { ...descriptor };
    };
  const device = {
    ...log,
    limits: { maxStorageBufferBindingSize: 2 ** 27 },
    createBuffer: ({ label = '', size, usage }: GPUBufferDescriptor) =>
      newBuffer(log, label, size, usage),
    createTexture(descriptor: GPUTextureDescriptor) {
      const [width, height] = descriptor.size as number[];
      const texture = {
        ...maker('texture')(descriptor),
        width,
        height,
        destroyed: 0,
        destroy: () => void texture.destroyed++,
        createView: (range: object) => ({ ...maker('view')(range), texture }),
      };
      return texture;
    },
    createBindGroup: maker('bind group'),
    createBindGroupLayout: maker('bind group layout'),
    createPipelineLayout: maker('pipeline layout'),
    createShaderModule: maker('module'),
    createComputePipeline: maker('pipeline'),
    queue: {
      /** `from` and `size` are in bytes, as they are for an ArrayBuffer. */
      writeBuffer(buffer: MockBuffer, at: number, data: ArrayBuffer, from = 0, size = Infinity) {
        write(log, buffer, at, bytesOf(data).subarray(from, from + size));
      },
    },
  };
  return device as unknown as GPUDevice & MockLog;
}

interface LumaBufferProps {
  readonly id: string;
  readonly usage: number;
  readonly byteLength?: number;
  readonly data?: ArrayBufferView;
}

/** As much of luma.gl's Device as its GPUScene uses. */
export function mockLumaDevice(): MockLog & { createBuffer(props: LumaBufferProps): MockBuffer } {
  const log: MockLog = { created: [], buffers: [], writes: [] };
  const device = {
    ...log,
    type: 'webgpu',
    createBuffer({ id, usage, data, byteLength = data!.byteLength }: LumaBufferProps) {
      const buffer = newBuffer(log, id, byteLength, usage);
      if (data) buffer.bytes.set(bytesOf(data));
      return Object.assign(buffer, {
        device,
        byteLength,
        write: (written: ArrayBufferView, at = 0) => write(log, buffer, at, bytesOf(written)),
      });
    },
  };
  return device;
}
