/**
 * One frame's GPU work, as passes that declare what they read and write. The graph orders them,
 * drops those whose results nobody uses, lets transients with separate lifetimes share memory, and
 * counts each pass's work. It can be encoded again with new uploads, which spares a frame that
 * has the last one's passes from declaring and planning them.
 */
import type { BufferHandle, Handle, TextureHandle, TextureShape } from './handles';
import { type Declared, type Plan, plan } from './plan';
import { GraphPool } from './pool';
import { ComputeRecorder, type PassWork, Recorder, RenderRecorder } from './recorder';

export interface Attachment<Clear> {
  readonly texture: TextureHandle;
  /** Of an array. */
  readonly layer?: number;
  /** Without it, the pass draws over what is there. */
  readonly clear?: Clear;
}

export interface ComputePass extends Declared {
  readonly record: (recorder: ComputeRecorder) => void;
}

/** Its attachments need not be listed in `reads` or `writes`. */
export interface RenderPass extends Declared {
  readonly color?: Attachment<GPUColor>;
  readonly depth?: Attachment<number> & { readonly readOnly?: boolean };
  record(recorder: RenderRecorder): void;
}

export interface CopyPass extends Declared {
  record(recorder: Recorder<GPUCommandEncoder>): void;
}

export type Pass =
  | (ComputePass & { readonly kind: 'compute' })
  | (RenderPass & { readonly kind: 'render' })
  | (CopyPass & { readonly kind: 'copy' });

export interface GraphReport {
  /** In the order in which they ran. */
  readonly passes: readonly PassWork[];
  readonly dropped: readonly string[];
  readonly uploadedBytes: number;
}

/** Gives the places for the timestamps of the pass at this place in the order. */
export type Stamps = (index: number) => GPUComputePassTimestampWrites | undefined;

type Bytes = ArrayBuffer | ArrayBufferView;

export class GPUCommandGraph {
  /** Called with each pass as it is declared, so that it can declare another right after it. */
  onPass: ((pass: Pass) => void) | undefined;

  private readonly passes: Pass[] = [];
  /** Left open for the next pass. Compute passes that are not timed share one, which saves the driver's time. */
  private compute: GPUComputePassEncoder | undefined;
  private readonly uploads = new Map<BufferHandle, () => Bytes>();
  private readonly resources = new Map<Handle, GPUBuffer | GPUTexture>();
  private readonly conditions = new Map<Pass | BufferHandle, () => boolean>();
  /** The labels of the flat textures that each pass writes. */
  private readonly written = new Map<Pass, readonly string[]>();
  private planned: Plan<Pass> | undefined;

  constructor(
    readonly device: GPUDevice,
    readonly pool = new GraphPool(device),
  ) {}

  /** A pass that writes an imported resource is never dropped. */
  importBuffer(buffer: GPUBuffer, label?: string): BufferHandle {
    return this.imported(buffer, () => ({
      kind: 'buffer',
      label: label ?? buffer.label,
      size: buffer.size,
      usage: buffer.usage,
      imported: buffer,
    }));
  }

  importTexture(texture: GPUTexture, label?: string): TextureHandle {
    return this.imported(texture, () => {
      const { width, height, format, usage, mipLevelCount } = texture;
      return {
        kind: 'texture',
        label: label ?? texture.label,
        width,
        height,
        format,
        usage,
        mipLevelCount,
        isVolume: texture.dimension === '3d',
        imported: texture,
      };
    });
  }

  /** Another texture of the same shape may take its place at each encoding, as a canvas's does. */
  importChanging(label: string, current: () => GPUTexture): TextureHandle {
    const { width, height, format, usage } = current();
    return {
      kind: 'texture',
      label,
      width,
      height,
      format,
      usage,
      changes: true,
      get imported() {
        return current();
      },
    };
  }

  createBuffer(label: string, size: number, usage: GPUBufferUsageFlags): BufferHandle {
    return { kind: 'buffer', label, size, usage };
  }

  createTexture(label: string, shape: TextureShape): TextureHandle {
    return { kind: 'texture', label, ...shape };
  }

  /**
   * A small buffer that holds these bytes while the graph runs. They must not be changed afterwards.
   * A function is asked for them at each encoding.
   */
  upload(
    label: string,
    contents: Bytes | { readonly byteLength: number; readonly bytes: () => Bytes },
    usage: GPUBufferUsageFlags = GPUBufferUsage.UNIFORM,
  ): BufferHandle {
    const wanted = this.createBuffer(label, contents.byteLength, usage | GPUBufferUsage.COPY_DST);
    const handle = this.importBuffer(this.pool.acquire(wanted) as GPUBuffer, label);
    this.uploads.set(handle, 'bytes' in contents ? contents.bytes : () => contents);
    return handle;
  }

  /**
   * The compute and render passes that `declare` adds, and its uploads, are left out of each encoding for which `skips` holds.
   * Work that is done in only some frames then needs no second graph.
   */
  unless(skips: () => boolean, declare: () => void): void {
    const [first, firstUpload] = [this.passes.length, this.uploads.size];
    declare();
    for (const handle of [...this.uploads.keys()].slice(firstUpload))
      this.conditions.set(handle, skips);
    for (const pass of this.passes.slice(first))
      if (pass.kind !== 'copy') this.conditions.set(pass, skips);
  }

  addComputePass({ label, reads, writes, record }: ComputePass): void {
    this.add({ label, reads, writes, record, kind: 'compute' });
  }

  addRenderPass(pass: RenderPass): void {
    const [reads, writes] = [[...(pass.reads ?? [])], [...(pass.writes ?? [])]];
    if (pass.color) writes.push(pass.color.texture);
    if (pass.depth) (pass.depth.readOnly ? reads : writes).push(pass.depth.texture);
    this.add({ ...pass, reads, writes, kind: 'render' });
  }

  addCopyPass(pass: CopyPass): void {
    this.add({ ...pass, kind: 'copy' });
  }

  /**
   * Submit the encoder before another graph uses the same pool, which may free or refill memory.
   * Until then, this one may be encoded again.
   */
  encode(encoder: GPUCommandEncoder, stamps?: Stamps): GraphReport {
    const { order, dropped } = (this.planned ??= this.settle());
    let uploadedBytes = 0;
    for (const [handle, contents] of this.uploads)
      if (!this.conditions.get(handle)?.()) uploadedBytes += this.pool.fill(handle, contents());
    this.compute = undefined;
    const due = order.filter((pass) => !this.conditions.get(pass)?.());
    const passes = due.map((pass, i) =>
      this.record(pass, encoder, pass.kind === 'copy' ? undefined : stamps?.(i)),
    );
    this.endCompute();
    return { passes, dropped: dropped.map(({ label }) => label), uploadedBytes };
  }

  /** Plans the passes, and gives each transient its memory. */
  private settle(): Plan<Pass> {
    const { pool, resources, uploads } = this;
    try {
      const planned = plan(this.passes);
      const { order, lifetimes } = planned;
      for (const handle of uploads.keys()) if (!lifetimes.has(handle)) uploads.delete(handle);
      order.forEach(({ reads = [], writes = [] }, i) => {
        const used = reads.concat(writes).filter(({ imported }) => !imported);
        for (const handle of used)
          if (!resources.has(handle)) resources.set(handle, pool.acquire(handle));
        for (const handle of used)
          if (lifetimes.get(handle)!.last === i) pool.release(resources.get(handle)!);
      });
      return planned;
    } finally {
      pool.age();
    }
  }

  private add(pass: Pass): void {
    const flat = pass.writes?.filter((each) => each.kind === 'texture' && !each.isVolume) ?? [];
    this.written.set(
      pass,
      flat.map(({ label }) => label),
    );
    this.passes.push(pass);
    this.onPass?.(pass);
  }

  /** The pool remembers it, since each property of a GPU object is a call into the driver's binding. */
  private imported<Made extends Handle>(
    resource: GPUBuffer | GPUTexture,
    describe: () => Made,
  ): Made {
    const { imports } = this.pool;
    if (!imports.has(resource)) imports.set(resource, describe());
    return imports.get(resource) as Made;
  }

  private endCompute(): void {
    this.compute?.end();
    this.compute = undefined;
  }

  private record(
    pass: Pass,
    encoder: GPUCommandEncoder,
    timestampWrites: GPUComputePassTimestampWrites | undefined,
  ): PassWork {
    const { resources } = this;
    const { label, kind } = pass;
    const textures = this.written.get(pass)!;
    const work = {
      label,
      kind,
      dispatches: 0,
      workgroups: 0,
      draws: 0,
      vertices: 0,
      texels: 0,
      textures,
    };
    if (pass.kind !== 'compute' || timestampWrites) this.endCompute();
    if (pass.kind === 'copy') {
      pass.record(new Recorder(encoder, work, pass, resources, this.pool));
    } else if (pass.kind === 'compute') {
      this.compute ??= encoder.beginComputePass({ label, timestampWrites });
      pass.record(new ComputeRecorder(this.compute, work, pass, resources, this.pool));
      if (timestampWrites) this.endCompute();
    } else {
      const attachments = attachmentsOf(pass, ({ texture, layer }) =>
        this.pool.view((texture.imported ?? resources.get(texture)) as GPUTexture, { layer }),
      );
      const render = encoder.beginRenderPass({ label, timestampWrites, ...attachments });
      const { width, height } = (pass.color ?? pass.depth)!.texture;
      work.texels = width * height;
      pass.record(new RenderRecorder(render, work, pass, resources, this.pool));
      render.end();
    }
    return work;
  }
}

function attachmentsOf(
  { color, depth }: RenderPass,
  viewOf: (attachment: Attachment<unknown>) => GPUTextureView,
): GPURenderPassDescriptor {
  const loadOf = ({ clear }: Attachment<unknown>): GPULoadOp =>
    clear === undefined ? 'load' : 'clear';
  return {
    colorAttachments: color
      ? [
          {
            view: viewOf(color),
            loadOp: loadOf(color),
            clearValue: color.clear,
            storeOp: 'store',
          },
        ]
      : [],
    depthStencilAttachment: depth && {
      view: viewOf(depth),
      ...(depth.readOnly
        ? { depthReadOnly: true }
        : { depthLoadOp: loadOf(depth), depthClearValue: depth.clear, depthStoreOp: 'store' }),
    },
  };
}
