/** Encodes pruned bricks for the GPU. */
import { HEADER } from '../field/kernels';
import type { TableHeap } from '../field/table-heap';
import { encode, sameTape, type Tape, wordsOf } from '../field/tape';
import { add, type Vector } from '../geometry/vector';
import { toMetres } from '../mesh/lattice';
import type { OctreeNode } from '../mesh/octree';
import {
  BRICK_LAYOUT,
  BRICK_WORDS,
  type BrickBatch,
  NEAR_REGISTERS,
  SAMPLES_ALONG,
} from '../protocol/sampler';

/** Enough to keep a large GPU busy, and few enough that a thread soon has some to contour. */
const BATCH_BRICKS = 128;

/** Summed over a batch's bricks. It bounds a dispatch's time, since a driver resets a GPU that is long busy. */
const BATCH_WORDS = 2 ** 20;

/** Summed likewise. Each takes 16 KB on the GPU. */
const BATCH_FAR_REGISTERS = 2048;

export type Brick = Pick<OctreeNode, 'origin' | 'tape'>;

export interface TableUse {
  readonly words: Float32Array;
  /** The words of the tape that must be given its address. */
  readonly at: readonly number[];
}

export interface PackedBatch extends BrickBatch {
  readonly tables: readonly TableUse[];
}

/** Only whoever knows what the device holds can give a table its address. */
const UNPLACED = { hold: () => undefined, addressOf: () => 0 } as unknown as TableHeap;

/** In metres: the point that is this many steps along each axis from a brick's first sample. */
export function sampleAt(origin: Vector, [x, y, z]: Vector, cell: number): Vector {
  return toMetres(add(origin, [x - 1, y - 1, z - 1]), cell);
}

/** Gathers bricks, in order, into batches of a size that any device takes. */
export class BatchPacker {
  private tape = new Float32Array(2 ** 14);
  private readonly bricks: Float32Array;
  private readonly tables = new Map<Float32Array, number[]>();
  private readonly opcodes = new Set<number>();
  private count = 0;
  private written = 0;
  /** The words that the GPU will walk, with a shared tape counted for each of its bricks. */
  private walked = 0;
  private registers = 0;
  private last: { tape: Tape; start: number } | undefined;

  constructor(
    private readonly cell: number,
    private readonly onBatch: (batch: PackedBatch) => void,
    private readonly mostBricks = BATCH_BRICKS,
  ) {
    this.bricks = new Float32Array(BRICK_WORDS * mostBricks);
  }

  add({ origin, tape }: Brick): void {
    if (!this.last || !sameTape(this.last.tape, tape)) this.addTape(tape);
    const { bricks } = this;
    const at = BRICK_WORDS * this.count++;
    bricks[at + BRICK_LAYOUT.start] = this.last!.start;
    bricks[at + BRICK_LAYOUT.end] = this.written;
    for (let step = 0; step < SAMPLES_ALONG; step++) {
      const point = sampleAt(origin, [step, step, step], this.cell);
      for (let axis = 0; axis < 3; axis++)
        bricks[at + BRICK_LAYOUT.coordinates + SAMPLES_ALONG * axis + step] = point[axis];
    }
    this.walked += this.written - this.last!.start;
    const isFull =
      this.count === this.mostBricks ||
      this.walked >= BATCH_WORDS ||
      this.count * (this.registers - NEAR_REGISTERS) >= BATCH_FAR_REGISTERS;
    if (isFull) this.flush();
  }

  /** Hands over the bricks that are left. */
  flush(): void {
    if (this.count === 0) return;
    const batch = {
      tape: this.tape.slice(0, this.written),
      bricks: this.bricks.slice(0, BRICK_WORDS * this.count),
      registers: this.registers,
      opcodes: [...this.opcodes],
      tables: [...this.tables].map(([words, at]) => ({ words, at })),
    };
    this.count = this.written = this.walked = this.registers = 0;
    this.tables.clear();
    this.opcodes.clear();
    this.last = undefined;
    this.onBatch(batch);
  }

  private addTape(tape: Tape): void {
    const start = this.written;
    const end = start + wordsOf(tape);
    if (end > this.tape.length) {
      const larger = new Float32Array(2 * end);
      larger.set(this.tape);
      this.tape = larger;
    }
    encode(tape, 'material', this.tape.subarray(start), UNPLACED);
    let at = start;
    for (const { opcode, piece } of tape) {
      this.opcodes.add(opcode);
      this.registers = Math.max(this.registers, this.tape[at + HEADER.first] + 1);
      at += this.tape[at + HEADER.words];
      const stored = piece?.stored;
      if (stored && !this.tables.get(stored)?.push(at - 1)) this.tables.set(stored, [at - 1]);
    }
    this.written = end;
    this.last = { tape, start };
  }
}
