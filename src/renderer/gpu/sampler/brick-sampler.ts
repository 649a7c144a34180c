import {
  BRICK_SAMPLES,
  BRICK_WORDS,
  type BrickBatch,
  NEAR_REGISTERS,
  SAMPLER_LANES,
  type TableChanges,
} from '../../../shared/protocol/sampler';
import { checked } from '../device';
import { type Pipelines, pipelinesOf } from './pipelines';

/** In the order of the shader's bindings. */
const BINDINGS = ['bricks', 'tape', 'tables', 'farRegisters', 'distances'] as const;
type BindingName = (typeof BINDINGS)[number];

/** The kernel writes the bindings from this one on. */
const FIRST_WRITTEN = BINDINGS.indexOf('farRegisters');

const REGISTER_BYTES = 16;

function roomFor(bytes: number): number {
  return 2 ** Math.ceil(Math.log2(Math.max(bytes, REGISTER_BYTES)));
}

/**
 * Runs `sampler/sample.wgsl` on batches of bricks. The queue takes them in turn, so they share all
 * buffers but those that are read back, and any number may be under way. It lasts as long as its device.
 */
export class BrickSampler {
  private readonly buffers = new Map<BindingName, GPUBuffer>();
  private readonly idleReadbacks: GPUBuffer[] = [];
  private group: GPUBindGroup | undefined;

  private constructor(
    private readonly device: GPUDevice,
    private readonly layout: GPUBindGroupLayout,
    private readonly pipelineFor: Pipelines,
  ) {}

  static async compile(device: GPUDevice, code: string): Promise<BrickSampler> {
    const entries = BINDINGS.map((_, binding): GPUBindGroupLayoutEntry => {
      const type = binding < FIRST_WRITTEN ? 'read-only-storage' : 'storage';
      return { binding, visibility: GPUShaderStage.COMPUTE, buffer: { type } };
    });
    const layout = device.createBindGroupLayout({ label: 'sampler', entries });
    return new BrickSampler(device, layout, await pipelinesOf(device, code, layout));
  }

  /** @param timestampWrites Times the kernel alone. */
  async sample(
    batch: BrickBatch,
    tables: TableChanges,
    timestampWrites?: GPUComputePassTimestampWrites,
  ): Promise<Float32Array> {
    const bricks = batch.bricks.length / BRICK_WORDS;
    const bytes = Float32Array.BYTES_PER_ELEMENT * BRICK_SAMPLES * bricks;
    const readback = this.readbackFor(bytes);
    const submitted = checked(this.device, () => {
      this.upload(batch, tables);
      const distances = this.bufferFor('distances', bytes);
      const encoder = this.device.createCommandEncoder();
      const pass = encoder.beginComputePass({ label: 'sampler', timestampWrites });
      pass.setPipeline(this.pipelineFor(batch.opcodes));
      pass.setBindGroup(0, this.bound());
      pass.dispatchWorkgroups(Math.ceil(BRICK_SAMPLES / SAMPLER_LANES), bricks);
      pass.end();
      encoder.copyBufferToBuffer(distances, 0, readback, 0, bytes);
      this.device.queue.submit([encoder.finish()]);
    });
    await Promise.all([submitted, readback.mapAsync(GPUMapMode.READ, 0, bytes)]);
    const distances = new Float32Array(readback.getMappedRange(0, bytes)).slice();
    readback.unmap();
    this.idleReadbacks.push(readback);
    return distances;
  }

  private upload({ tape, bricks, registers }: BrickBatch, { room, added }: TableChanges): void {
    const { queue } = this.device;
    const tables = this.bufferFor('tables', Float32Array.BYTES_PER_ELEMENT * (room ?? 0));
    for (const { at, words } of added)
      queue.writeBuffer(tables, Float32Array.BYTES_PER_ELEMENT * at, words);
    queue.writeBuffer(this.bufferFor('tape', tape.byteLength), 0, tape);
    queue.writeBuffer(this.bufferFor('bricks', bricks.byteLength), 0, bricks);
    const samples = (BRICK_SAMPLES * bricks.length) / BRICK_WORDS;
    this.bufferFor('farRegisters', REGISTER_BYTES * samples * (registers - NEAR_REGISTERS));
  }

  /** One that must grow loses what it held. */
  private bufferFor(label: BindingName, bytes: number): GPUBuffer {
    const held = this.buffers.get(label);
    if (held && held.size >= bytes) return held;
    held?.destroy();
    const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const usage = STORAGE | COPY_SRC | COPY_DST;
    const buffer = this.device.createBuffer({ label, size: roomFor(bytes), usage });
    this.buffers.set(label, buffer);
    this.group = undefined;
    return buffer;
  }

  private bound(): GPUBindGroup {
    return (this.group ??= this.device.createBindGroup({
      layout: this.layout,
      entries: BINDINGS.map((name, binding) => ({ binding, resource: this.buffers.get(name)! })),
    }));
  }

  private readbackFor(bytes: number): GPUBuffer {
    const idle = this.idleReadbacks.pop();
    if (idle && idle.size >= bytes) return idle;
    idle?.destroy();
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    return this.device.createBuffer({ label: 'samples', size: roomFor(bytes), usage });
  }
}
