import { BRICK_SAMPLES } from '../protocol/sampler';
import { BatchPacker, type Brick, type PackedBatch } from './batch';

export type SampleBatch = (batch: PackedBatch) => Promise<Float32Array>;

/**
 * Bricks go in as they are pruned, and their samples come out in the same order. A batch is sent as soon
 * as it is full, so the GPU works while later bricks are pruned and earlier ones are contoured.
 */
export class SampleStream {
  private readonly packer: BatchPacker;
  private readonly sent: Promise<Float32Array>[] = [];
  /** What is left of the batch that came last. */
  private rest: Float32Array = new Float32Array();

  constructor(cell: number, sample: SampleBatch) {
    this.packer = new BatchPacker(cell, (batch) => {
      const answer = sample(batch);
      // A failure is met when its samples are taken, or not at all if the work ends before that.
      answer.catch(() => undefined);
      this.sent.push(answer);
    });
  }

  add(bricks: readonly Brick[]): void {
    for (const brick of bricks) this.packer.add(brick);
  }

  /** The samples of this many more of the bricks that were added. */
  async take(bricks: number): Promise<Float32Array> {
    this.packer.flush();
    const wanted = BRICK_SAMPLES * bricks;
    if (this.rest.length >= wanted) return this.cut(wanted);
    const joined = new Float32Array(wanted);
    for (let filled = 0; filled < wanted;) {
      if (this.rest.length === 0) this.rest = await this.sent.shift()!;
      const part = this.cut(wanted - filled);
      joined.set(part, filled);
      filled += part.length;
    }
    return joined;
  }

  private cut(most: number): Float32Array {
    const part = this.rest.subarray(0, most);
    this.rest = this.rest.subarray(most);
    return part;
  }
}
