import type { BufferHandle, Handle, TextureHandle, TexturePart } from './handles';
import type { Declared } from './plan';
import type { GraphPool } from './pool';

/** What a pass binds: a whole resource, a part of a texture, or a sampler. */
export type Bound = Handle | ({ readonly texture: TextureHandle } & TexturePart) | GPUSampler;

/** What the CPU recorded for a pass. What an indirect command did is known only to the GPU. */
export interface PassWork {
  readonly label: string;
  readonly kind: 'compute' | 'render' | 'copy';
  dispatches: number;
  workgroups: number;
  draws: number;
  vertices: number;
  /** Of the attachments. */
  texels: number;
  /** The flat ones that it writes. */
  readonly textures: readonly string[];
}

/** A pass's way to its resources and its commands. It allows only what the pass declared. */
export class Recorder<Encoder> {
  constructor(
    readonly encoder: Encoder,
    protected readonly work: PassWork,
    private readonly pass: Declared,
    private readonly resources: ReadonlyMap<Handle, GPUBuffer | GPUTexture>,
    private readonly pool: GraphPool,
  ) {}

  buffer(handle: BufferHandle): GPUBuffer {
    return this.resolve(handle) as GPUBuffer;
  }

  texture(handle: TextureHandle): GPUTexture {
    return this.resolve(handle) as GPUTexture;
  }

  /** @param bindings Their numbers. Default: in order, from 0. */
  bindGroup(
    layout: GPUBindGroupLayout,
    bound: readonly Bound[],
    bindings?: readonly number[],
  ): GPUBindGroup {
    const resources = bound.map((each) => {
      if ('texture' in each) return this.pool.view(this.texture(each.texture), each);
      if (!('kind' in each)) return each;
      return each.kind === 'buffer' ? this.buffer(each) : this.pool.view(this.texture(each));
    });
    return this.pool.bindGroup(layout, resources, bindings);
  }

  private resolve(handle: Handle): GPUBuffer | GPUTexture {
    const { label, reads, writes } = this.pass;
    if (!reads?.includes(handle) && !writes?.includes(handle))
      throw new Error(`pass "${label}" uses "${handle.label}" without declaring it`);
    return handle.imported ?? this.resources.get(handle)!;
  }
}

export class ComputeRecorder extends Recorder<GPUComputePassEncoder> {
  private pipeline: GPUComputePipeline | undefined;

  dispatch(pipeline: GPUComputePipeline, bindings: GPUBindGroup, x: number, y = 1, z = 1): void {
    if (pipeline !== this.pipeline) this.encoder.setPipeline((this.pipeline = pipeline));
    this.encoder.setBindGroup(0, bindings);
    this.encoder.dispatchWorkgroups(x, y, z);
    this.work.dispatches++;
    this.work.workgroups += x * y * z;
  }
}

export class RenderRecorder extends Recorder<GPURenderPassEncoder> {
  use(pipeline: GPURenderPipeline, bindings: GPUBindGroup): void {
    this.encoder.setPipeline(pipeline);
    this.encoder.setBindGroup(0, bindings);
  }

  draw(vertices: number): void {
    this.encoder.draw(vertices);
    this.work.draws++;
    this.work.vertices += vertices;
  }

  drawIndirect(commands: BufferHandle, byteOffset: number): void {
    this.encoder.drawIndirect(this.buffer(commands), byteOffset);
    this.work.draws++;
  }
}
