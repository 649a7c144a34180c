/** What the host asks of whoever holds a GPU, so that a bake's samples come from there. */
import { SAMPLES, SIDE } from '../mesh/contour/brick-samples';

export const SAMPLERS = ['cpu', 'gpu'] as const;
export type SamplerName = (typeof SAMPLERS)[number];

/** Along a brick's side, and in all. Sample `x + side·y + side²·z` comes at that index. */
export const SAMPLES_ALONG = SIDE;
export const BRICK_SAMPLES = SAMPLES;

/** A brick's words: where its tape starts and ends, and its samples' x, then y, then z, in metres. */
export const BRICK_LAYOUT = { start: 0, end: 1, coordinates: 2 } as const;
export const BRICK_WORDS = BRICK_LAYOUT.coordinates + 3 * SAMPLES_ALONG;

/** Threads in a workgroup. Each takes one sample, and all of them the same brick. */
export const SAMPLER_LANES = 64;

/** The registers that a thread has to itself. A deeper tape keeps the rest in a buffer. */
export const NEAR_REGISTERS = 6;

export interface BrickBatch {
  /** The bricks' encoded tapes. */
  readonly tape: Float32Array;
  /** `BRICK_WORDS` for each. */
  readonly bricks: Float32Array;
  /** The most that one of the tapes uses. */
  readonly registers: number;
  /** Those that the tapes use, each once. */
  readonly opcodes: readonly number[];
}

/** To the stored tables that a device keeps from batch to batch. */
export interface TableChanges {
  /** In words. With it, the device starts again from this much empty room. */
  readonly room?: number;
  /** `at` is in words. */
  readonly added: readonly { readonly at: number; readonly words: Float32Array }[];
}

export interface SamplerApi {
  /**
   * Takes a new device, and names its adapter. Adapters of one name are taken to give the same bits.
   * It comes first, and again after any failure.
   */
  openSampler(): Promise<string>;
  compileSampler(code: string): Promise<void>;
  /** In metres: `BRICK_SAMPLES` for each brick. Batches take effect in the order of their calls. */
  sampleBricks(batch: BrickBatch, tables: TableChanges): Promise<Float32Array>;
  closeSampler(): void;
}
