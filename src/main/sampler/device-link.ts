import type { Remote } from '../../shared/protocol/port';
import { BRICK_SAMPLES, BRICK_WORDS, type SamplerApi } from '../../shared/protocol/sampler';
import { DeviceTables } from './device-tables';
import type { KeyedBatch } from './thread-channel';

/** A page, or Dawn. */
export type Holder = Remote<SamplerApi>;

/** One of a holder's devices, from its opening to its first failure. */
export class DeviceLink {
  /** Its name. */
  readonly adapter: Promise<string>;

  private readonly tables = new DeviceTables();
  private compiling: Promise<void> | undefined;

  constructor(readonly holder: Holder) {
    this.adapter = holder.openSampler();
  }

  /** A bake that comes whole from the store never asks, and so compiles nothing. */
  compiled(): Promise<void> {
    return (this.compiling ??= this.compile());
  }

  async sample(batch: KeyedBatch): Promise<Float32Array> {
    await this.compiled();
    const { tape, bricks, registers, opcodes } = batch;
    const changes = this.tables.place(batch);
    const distances = await this.holder.sampleBricks({ tape, bricks, registers, opcodes }, changes);
    if (distances.length !== (BRICK_SAMPLES * bricks.length) / BRICK_WORDS)
      throw new Error('it gave the wrong number of samples');
    return distances;
  }

  private async compile(): Promise<void> {
    const [{ SAMPLER_CODE }] = await Promise.all([import('./program'), this.adapter]);
    await this.holder.compileSampler(SAMPLER_CODE);
  }
}
