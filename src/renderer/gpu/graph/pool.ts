import {
  type BufferHandle,
  bytesOfTexture,
  type Handle,
  type TextureHandle,
  type TexturePart,
} from './handles';

/** Graphs for which memory may lie unused. A pass that runs only now and then keeps its own. */
export const PATIENCE = 60;

interface Entry {
  readonly key: string;
  readonly resource: GPUBuffer | GPUTexture;
  readonly bytes: number;
  busy: boolean;
  lastUsed: number;
}

/** A step in a tree of bind groups, keyed by layout and then by each binding in turn. */
export interface Branch {
  readonly next: WeakMap<object, Branch>;
  group?: GPUBindGroup;
}

export function branchFor({ next }: Branch, key: object): Branch {
  let branch = next.get(key);
  if (!branch) next.set(key, (branch = { next: new WeakMap() }));
  return branch;
}

function keyOf(handle: Handle): string {
  return handle.kind === 'buffer'
    ? `${handle.size} ${handle.usage}`
    : `${handle.width}x${handle.height} ${handle.format} ${handle.mipLevelCount} ${handle.usage}`;
}

function haveSameWords(a: Uint32Array, b: Uint32Array): boolean {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  return same === Math.max(a.length, b.length);
}

/**
 * What outlives a graph: transient memory, texture views and bind groups. With one pool,
 * a graph creates no GPU object that the last one had.
 */
export class GraphPool {
  readonly imports = new WeakMap<GPUBuffer | GPUTexture, Handle>();

  /** What each uniform buffer holds. */
  private readonly filled = new WeakMap<GPUBuffer, Uint32Array>();
  private entries: Entry[] = [];
  private graphs = 0;
  private readonly views = new WeakMap<GPUTexture, Map<string, GPUTextureView>>();
  private readonly groups: Branch = { next: new WeakMap() };

  constructor(readonly device: GPUDevice) {}

  get bytes(): number {
    return this.entries.reduce((sum, entry) => sum + entry.bytes, 0);
  }

  acquire(handle: Handle): GPUBuffer | GPUTexture {
    const key = keyOf(handle);
    let entry = this.entries.find((each) => each.key === key && !each.busy);
    if (!entry) {
      const made = handle.kind === 'buffer' ? this.buffer(handle) : this.texture(handle);
      this.entries.push((entry = { key, ...made, busy: false, lastUsed: 0 }));
    }
    entry.busy = true;
    entry.lastUsed = this.graphs;
    return entry.resource;
  }

  release(resource: GPUBuffer | GPUTexture): void {
    this.entries.find((entry) => entry.resource === resource)!.busy = false;
  }

  /** Gives the bytes that it uploaded, which are none for a uniform that holds them already. */
  fill({ imported, usage }: BufferHandle, contents: ArrayBuffer | ArrayBufferView): number {
    const words = ArrayBuffer.isView(contents)
      ? new Uint32Array(contents.buffer, contents.byteOffset, contents.byteLength / 4)
      : new Uint32Array(contents);
    const held = this.filled.get(imported!);
    if (held && haveSameWords(held, words)) return 0;
    this.device.queue.writeBuffer(imported!, 0, contents);
    // Any other may be written by a pass.
    if (usage === (GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST))
      this.filled.set(imported!, words);
    return contents.byteLength;
  }

  /** A graph has been planned. */
  age(): void {
    this.graphs++;
    for (const entry of this.entries) entry.busy = false;
    this.free((entry) => this.graphs - entry.lastUsed > PATIENCE);
  }

  view(texture: GPUTexture, { mip, layer, dimension }: TexturePart = {}): GPUTextureView {
    if (!this.views.has(texture)) this.views.set(texture, new Map());
    const views = this.views.get(texture)!;
    const isWhole = mip === undefined && layer === undefined && !dimension;
    const key = isWhole ? '' : `${mip} ${layer} ${dimension}`;
    if (!views.has(key)) {
      const part: GPUTextureViewDescriptor = {
        ...(mip !== undefined && { baseMipLevel: mip, mipLevelCount: 1 }),
        ...(layer !== undefined && { baseArrayLayer: layer, arrayLayerCount: 1, dimension: '2d' }),
        ...(dimension && { dimension }),
      };
      views.set(key, texture.createView(part));
    }
    return views.get(key)!;
  }

  /** @param bindings The same for every use of one layout. Default: in order, from 0. */
  bindGroup(
    layout: GPUBindGroupLayout,
    resources: readonly (GPUBuffer | GPUTextureView | GPUSampler)[],
    bindings?: readonly number[],
  ): GPUBindGroup {
    const branch = resources.reduce(branchFor, branchFor(this.groups, layout));
    return (branch.group ??= this.device.createBindGroup({
      label: layout.label,
      layout,
      entries: resources.map((resource, i) => ({ binding: bindings?.[i] ?? i, resource })),
    }));
  }

  /** Frees all transient memory. The pool stays usable. */
  destroy(): void {
    this.free(() => true);
  }

  private free(isDone: (entry: Entry) => boolean): void {
    for (const entry of this.entries.filter(isDone)) entry.resource.destroy();
    this.entries = this.entries.filter((entry) => !isDone(entry));
  }

  private buffer({ label, size, usage }: BufferHandle): Pick<Entry, 'resource' | 'bytes'> {
    return { resource: this.device.createBuffer({ label, size, usage }), bytes: size };
  }

  private texture(handle: TextureHandle): Pick<Entry, 'resource' | 'bytes'> {
    const { label, width, height, format, usage, mipLevelCount } = handle;
    const descriptor = { label, size: [width, height], format, usage, mipLevelCount };
    return { resource: this.device.createTexture(descriptor), bytes: bytesOfTexture(handle) };
  }
}
