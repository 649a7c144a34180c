import { type BufferHandle, bytesOfTexture, type Handle, type TextureHandle } from './handles';

/** Graphs for which memory may lie unused. A pass that runs only now and then keeps its own. */
const PATIENCE = 60;

interface Entry {
  readonly key: string;
  readonly resource: GPUBuffer | GPUTexture;
  readonly bytes: number;
  busy: boolean;
  lastUsed: number;
}

/** A step in a tree of bind groups, keyed by layout and then by each binding in turn. */
interface Branch {
  readonly next: WeakMap<object, Branch>;
  group?: GPUBindGroup;
}

function keyOf(handle: Handle): string {
  return handle.kind === 'buffer'
    ? `${handle.size} ${handle.usage}`
    : `${handle.width}x${handle.height} ${handle.format} ${handle.mipLevelCount} ${handle.usage}`;
}

/**
 * What outlives a graph: transient memory, texture views and bind groups. A graph is declared anew
 * for each frame, and with one pool it creates no GPU object that the last one had.
 */
export class GraphPool {
  private entries: Entry[] = [];
  private graphs = 0;
  private readonly views = new WeakMap<GPUTexture, Map<number | undefined, GPUTextureView>>();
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

  /** A graph has been encoded. */
  age(): void {
    this.graphs++;
    for (const entry of this.entries) entry.busy = false;
    this.free((entry) => this.graphs - entry.lastUsed > PATIENCE);
  }

  view(texture: GPUTexture, mip?: number): GPUTextureView {
    if (!this.views.has(texture)) this.views.set(texture, new Map());
    const views = this.views.get(texture)!;
    if (!views.has(mip)) {
      const range = mip === undefined ? {} : { baseMipLevel: mip, mipLevelCount: 1 };
      views.set(mip, texture.createView(range));
    }
    return views.get(mip)!;
  }

  /** @param bindings The same for every use of one layout. Default: in order, from 0. */
  bindGroup(
    layout: GPUBindGroupLayout,
    resources: readonly (GPUBuffer | GPUTextureView | GPUSampler)[],
    bindings?: readonly number[],
  ): GPUBindGroup {
    let branch = this.groups;
    for (const key of [layout, ...resources]) {
      if (!branch.next.has(key)) branch.next.set(key, { next: new WeakMap() });
      branch = branch.next.get(key)!;
    }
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
