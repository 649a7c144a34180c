import type { Vector } from '../geometry/vector';
import { LIMITS } from '../limits';
import { moduleOf } from '../wasm';
import { toFixed } from './fixed-numbers';
import { INTERPRETER } from './generated/integer-interpreter';
import {
  ANSWER_START,
  ARENA_END,
  ARENA_START,
  ENTERS,
  HEAP_START,
  LEAVES,
  RECORD,
  REGISTER_BYTES,
  SUBTRACTED,
  TRACE_START,
  UNITED,
} from './integer-memory';
import { HEADER, HEADER_WORDS, type Kernel, KERNELS, MODES, unitOf } from './kernels';
import { LENGTH, RATIO } from './maths/scalar';
import { ballAround, signOfPassing } from './passing-over';
import type { Tracer } from './pruner';
import { TRACE_WORDS } from './simd-memory';
import { HEAP_WORDS, TABLE_ALIGNMENT, TableHeap } from './table-heap';
import {
  type Instruction,
  liftOf,
  SCALE_WORD,
  tablesOf,
  tagOf,
  type Tape,
  tooManyInstructions,
} from './tape';
import { eachWithOuter, unscaled } from './unscaled';

/** The modes of `run`. */
export const [DISTANCE, GRADIENT, TAGS] = [
  MODES.indexOf('distance'),
  MODES.indexOf('gradient'),
  MODES.indexOf('tags'),
];

/** With this much of the arena in use, the next tape starts it afresh. */
const ARENA_BUDGET = 96 * 2 ** 20;

/** In raw units: more than a shape's value or a seam's width is rounded by. */
const ROUNDING = 8;

const METRE = Number(toFixed(1, LENGTH));

interface Interpreter {
  readonly memory: WebAssembly.Memory;
  readonly run: (
    mode: number,
    list: number,
    trace: number,
    x: number,
    y: number,
    z: number,
  ) => void;
}

/** Runs tapes in fixed point. Many stay loaded at once, so that a query only has to name one. */
export class IntegerEvaluator implements Tracer {
  /** The raw planes of the last run. */
  readonly answer: Float64Array;
  readonly traced: Float64Array;
  /** Rises whenever the memory is emptied, which voids every list. */
  generation = 0;
  /** How many times as large the next tapes' solid is taken to be. An instruction keeps its first. */
  zoom = 1;

  private readonly interpreter: Interpreter;
  private readonly memory: DataView;
  private readonly heap: TableHeap;
  private addresses = new WeakMap<Instruction | Tape, number>();
  private readonly blends = new Map<string, number>();
  private used = ARENA_START;
  private list = 0;
  private readonly points: Vector[] = [];

  constructor(
    private readonly kernels: readonly Kernel[] = KERNELS,
    module?: Uint8Array<ArrayBuffer>,
  ) {
    const compiled = module ? new WebAssembly.Module(module) : moduleOf(INTERPRETER);
    this.interpreter = new WebAssembly.Instance(compiled).exports as unknown as Interpreter;
    const { buffer } = this.interpreter.memory;
    this.memory = new DataView(buffer);
    this.answer = new Float64Array(buffer, ANSWER_START, 4);
    this.traced = new Float64Array(buffer, TRACE_START, TRACE_WORDS * LIMITS.instructions);
    this.heap = new TableHeap(new Float32Array(buffer, HEAP_START, HEAP_WORDS));
  }

  /** Gives the tape's list, which lasts as long as the generation. */
  load(tape: Tape): number {
    return (this.list = this.addresses.get(tape) ?? this.addList(tape));
  }

  /** At a raw point. Gives the raw distance. */
  run(mode: number, list: number, x: number, y: number, z: number): number {
    this.interpreter.run(mode, list, 0, x, y, z);
    return this.answer[0];
  }

  setPoint(lane: number, point: Vector): void {
    this.points[lane] = point;
  }

  trace(points: number): void {
    for (let lane = 0; lane < points; lane++) {
      const [x, y, z] = this.points[lane].map((metres) => metres * this.zoom * METRE);
      this.interpreter.run(DISTANCE, this.list, TRACE_START + 8 * lane, x, y, z);
    }
  }

  empty(): void {
    this.addresses = new WeakMap();
    this.blends.clear();
    this.used = ARENA_START;
    this.generation++;
  }

  private addList(tape: Tape): number {
    if (tape.length > LIMITS.instructions) throw tooManyInstructions();
    const { heap, memory } = this;
    const { generation } = heap;
    try {
      if (tape.some((step) => step.piece?.stored)) heap.hold(tablesOf(tape));
    } finally {
      if (heap.generation !== generation || this.used > ARENA_START + ARENA_BUDGET) this.empty();
    }
    const list = this.allocate(8 * Math.ceil((tape.length + 1) / 2));
    eachWithOuter(tape, (step, outer, i) => {
      const record = this.addresses.get(step) ?? this.recordOf(step, outer);
      const sign = step.kind === 'shape' ? signOfPassing(tape[i + 1]) : 0;
      memory.setInt32(list + 4 * i, record + (sign > 0 ? UNITED : sign < 0 ? SUBTRACTED : 0), true);
    });
    memory.setInt32(list + 4 * tape.length, 0, true);
    this.addresses.set(tape, list);
    return list;
  }

  /** A sculpture's blends are mostly alike, and so share a record that stays in the processor's cache. */
  private recordOf(step: Instruction, outer: number): number {
    const key = step.kind === 'blend' ? [step.opcode, this.zoom, ...step.data].join() : undefined;
    const record = (key && this.blends.get(key)) || this.addRecord(step, outer);
    if (key) this.blends.set(key, record);
    this.addresses.set(step, record);
    return record;
  }

  private addRecord(step: Instruction, outer: number): number {
    const { memory, zoom } = this;
    const { kind, opcode, data, piece } = step;
    const kernel = this.kernels[opcode];
    const at = this.allocate(8 * (HEADER_WORDS + data.length));
    const table = piece?.stored
      ? HEAP_START + 4 * TABLE_ALIGNMENT * this.heap.addressOf(piece.stored)
      : at + 8 * kernel.table.start;
    const scale = zoom * (kind === 'enter' ? data[SCALE_WORD] : 1);
    memory.setInt32(at + RECORD.kernel, opcode * MODES.length, true);
    memory.setInt32(at + RECORD.lift, liftOf(step) * REGISTER_BYTES, true);
    memory.setInt32(
      at + RECORD.warp,
      kind === 'enter' ? ENTERS : kind === 'leave' ? LEAVES : 0,
      true,
    );
    memory.setInt32(at + RECORD.rows, step.rows, true);
    memory.setInt32(at + RECORD.table, table, true);
    memory.setFloat64(at + RECORD.toMetres, 1 / (METRE * scale), true);
    memory.setBigInt64(at + 8 * HEADER.tag, toFixed(tagOf(step, 'material'), RATIO), true);
    const words = unscaled(step, kernel, zoom, outer);
    const reach = kind === 'blend' ? words[0] + words[1] : ballAround(step, words, zoom);
    memory.setFloat64(at + RECORD.reach, reach * METRE + ROUNDING, true);
    words.forEach((word, i) =>
      memory.setBigInt64(at + 8 * (HEADER_WORDS + i), toFixed(word, unitOf(kernel, i)), true),
    );
    return at;
  }

  private allocate(bytes: number): number {
    if (this.used + bytes > ARENA_END) throw tooManyInstructions();
    return (this.used += bytes) - bytes;
  }
}
