/**
 * One frame's GPU work, as passes that declare what they read and write. The graph orders them,
 * drops those whose results nobody uses, lets transients with separate lifetimes share memory, and
 * counts each pass's work. It is cheap to declare, so a frame declares a new one each time.
 */
import type { BufferHandle, Handle, TextureHandle, TextureShape } from './handles';
import { type Declared, plan } from './plan';
import { GraphPool } from './pool';
import { ComputeRecorder, type PassWork, Recorder, RenderRecorder } from './recorder';

export interface Attachment<Clear> {
  readonly texture: TextureHandle;
  /** Without it, the pass draws over what is there. */
  readonly clear?: Clear;
}

export interface ComputePass extends Declared {
  record(recorder: ComputeRecorder): void;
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

export class GPUCommandGraph {
  /** Called with each pass as it is declared, so that it can declare another right after it. */
  onPass: ((pass: Pass) => void) | undefined;

  private readonly passes: Pass[] = [];
  private readonly imports = new Map<GPUBuffer | GPUTexture, Handle>();
  private readonly uploads = new Map<BufferHandle, ArrayBuffer | ArrayBufferView>();

  constructor(
    readonly device: GPUDevice,
    readonly pool = new GraphPool(device),
  ) {}

  /** A pass that writes an imported resource is never dropped. */
  importBuffer(buffer: GPUBuffer, label = buffer.label): BufferHandle {
    const { size, usage } = buffer;
    return this.imported(buffer, { kind: 'buffer', label, size, usage, imported: buffer });
  }

  importTexture(texture: GPUTexture, label = texture.label): TextureHandle {
    const { width, height, format, usage, mipLevelCount } = texture;
    const shape = { width, height, format, usage, mipLevelCount };
    return this.imported(texture, { kind: 'texture', label, ...shape, imported: texture });
  }

  createBuffer(label: string, size: number, usage: GPUBufferUsageFlags): BufferHandle {
    return { kind: 'buffer', label, size, usage };
  }

  createTexture(label: string, shape: TextureShape): TextureHandle {
    return { kind: 'texture', label, ...shape };
  }

  /** A small buffer that holds these bytes while the graph runs. */
  upload(
    label: string,
    contents: ArrayBuffer | ArrayBufferView,
    usage: GPUBufferUsageFlags = GPUBufferUsage.UNIFORM,
  ): BufferHandle {
    const wanted = this.createBuffer(label, contents.byteLength, usage | GPUBufferUsage.COPY_DST);
    const handle = this.importBuffer(this.pool.acquire(wanted) as GPUBuffer, label);
    this.uploads.set(handle, contents);
    return handle;
  }

  addComputePass(pass: ComputePass): void {
    this.add({ ...pass, kind: 'compute' });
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

  /** Submit the encoder before another graph uses the same pool, which may free or refill memory. */
  encode(encoder: GPUCommandEncoder, stamps?: Stamps): GraphReport {
    const resources = new Map<Handle, GPUBuffer | GPUTexture>();
    try {
      const { order, dropped, lifetimes } = plan(this.passes);
      let uploadedBytes = 0;
      for (const [handle, contents] of this.uploads) {
        if (!lifetimes.has(handle)) continue;
        this.device.queue.writeBuffer(handle.imported!, 0, contents);
        uploadedBytes += contents.byteLength;
      }

      const passes = order.map((pass, i) => {
        const used = new Set([...(pass.reads ?? []), ...(pass.writes ?? [])]);
        for (const handle of used)
          if (!resources.has(handle))
            resources.set(handle, handle.imported ?? this.pool.acquire(handle));
        const work = this.record(
          pass,
          encoder,
          resources,
          pass.kind === 'copy' ? undefined : stamps?.(i),
        );
        for (const handle of used)
          if (!handle.imported && lifetimes.get(handle)!.last === i)
            this.pool.release(resources.get(handle)!);
        return work;
      });
      return { passes, dropped: dropped.map(({ label }) => label), uploadedBytes };
    } finally {
      this.pool.age();
    }
  }

  private add(pass: Pass): void {
    this.passes.push(pass);
    this.onPass?.(pass);
  }

  private imported<Made extends Handle>(resource: GPUBuffer | GPUTexture, handle: Made): Made {
    if (!this.imports.has(resource)) this.imports.set(resource, handle);
    return this.imports.get(resource) as Made;
  }

  private record(
    pass: Pass,
    encoder: GPUCommandEncoder,
    resources: ReadonlyMap<Handle, GPUBuffer | GPUTexture>,
    timestampWrites: GPUComputePassTimestampWrites | undefined,
  ): PassWork {
    const { label, kind, writes = [] } = pass;
    const textures = writes.filter((each) => each.kind === 'texture').map((each) => each.label);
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
    if (pass.kind === 'copy') {
      pass.record(new Recorder(encoder, work, pass, resources, this.pool));
    } else if (pass.kind === 'compute') {
      const compute = encoder.beginComputePass({ label, timestampWrites });
      pass.record(new ComputeRecorder(compute, work, pass, resources, this.pool));
      compute.end();
    } else {
      const attachments = attachmentsOf(pass, (handle) =>
        this.pool.view(resources.get(handle) as GPUTexture),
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
  viewOf: (texture: TextureHandle) => GPUTextureView,
): GPURenderPassDescriptor {
  const loadOf = ({ clear }: Attachment<unknown>): GPULoadOp =>
    clear === undefined ? 'load' : 'clear';
  return {
    colorAttachments: color
      ? [
          {
            view: viewOf(color.texture),
            loadOp: loadOf(color),
            clearValue: color.clear,
            storeOp: 'store',
          },
        ]
      : [],
    depthStencilAttachment: depth && {
      view: viewOf(depth.texture),
      ...(depth.readOnly
        ? { depthReadOnly: true }
        : { depthLoadOp: loadOf(depth), depthClearValue: depth.clear, depthStoreOp: 'store' }),
    },
  };
}
