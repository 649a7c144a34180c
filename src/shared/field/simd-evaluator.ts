import type { Vector } from '../geometry/vector';
import { LIMITS } from '../limits';
import { moduleOf } from '../wasm';
import { INTERPRETER } from './generated/interpreter';
import { type Mode, MODES } from './kernels';
import {
  BATCH,
  HEAP_START,
  PLANE_BYTES,
  REGISTER_BYTES,
  TAPE_START,
  TAPE_WORDS,
  TRACE_START,
  TRACE_WORDS,
} from './simd-memory';
import { HEAP_WORDS, TableHeap } from './table-heap';
import { encode, RESULT_REGISTER, type TagKind, type Tape, tooManyInstructions } from './tape';

interface Interpreter {
  readonly memory: WebAssembly.Memory;
  readonly run: (mode: number, words: number, points: number, traceAddress: number) => void;
}

/**
 * Runs a tape over a batch of points, a whole shape per instruction. Fill `x`, `y` and `z`, call
 * `run`, and read the answers; they last until the next run. Each point's answer depends on that
 * point alone, and is the same on every machine.
 */
export class SimdEvaluator {
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly z: Float32Array;
  readonly distance: Float32Array;
  readonly gradientX: Float32Array;
  readonly gradientY: Float32Array;
  readonly gradientZ: Float32Array;
  /** The surface's tag, after a run for `tags`. */
  readonly tag: Float32Array;
  /** After `trace`: `TRACE_WORDS` for each instruction. */
  readonly traced: Float32Array;
  readonly interpreter: Interpreter;

  private readonly tapeWords: Float32Array;
  private readonly heap: TableHeap;
  private wordCount = 0;

  constructor(module?: Uint8Array<ArrayBuffer>) {
    const compiled = module ? new WebAssembly.Module(module) : moduleOf(INTERPRETER);
    this.interpreter = new WebAssembly.Instance(compiled).exports as unknown as Interpreter;
    const { buffer } = this.interpreter.memory;
    const planes = (register: number): Float32Array[] =>
      [0, 1, 2, 3].map(
        (i) => new Float32Array(buffer, register * REGISTER_BYTES + i * PLANE_BYTES, BATCH),
      );
    [this.x, this.y, this.z] = planes(0);
    [this.distance, this.gradientX, this.gradientY, this.gradientZ] = planes(RESULT_REGISTER);
    this.tag = this.gradientX;
    this.tapeWords = new Float32Array(buffer, TAPE_START, TAPE_WORDS);
    this.heap = new TableHeap(new Float32Array(buffer, HEAP_START, HEAP_WORDS));
    this.traced = new Float32Array(buffer, TRACE_START, TRACE_WORDS * LIMITS.instructions);
  }

  /** Gives the number of its words. */
  load(tape: Tape, tags: TagKind = 'material'): number {
    if (tape.length > LIMITS.instructions) throw tooManyInstructions();
    return (this.wordCount = encode(tape, tags, this.tapeWords, this.heap));
  }

  setPoint(index: number, point: Vector): void {
    this.x[index] = point[0];
    this.y[index] = point[1];
    this.z[index] = point[2];
  }

  run(mode: Mode, points: number): void {
    if (points > BATCH) throw new RangeError(`a batch holds ${BATCH} points, not ${points}`);
    if (points > 0) this.interpreter.run(MODES.indexOf(mode), this.wordCount, points, 0);
  }

  /** A run for distances at up to `TRACED_POINTS`, which keeps every instruction's result. */
  trace(points: number): void {
    this.interpreter.run(MODES.indexOf('distance'), this.wordCount, points, TRACE_START);
  }
}
