/**
 * Lowers kernels to the text of one WebAssembly module: an interpreter that works on four points at
 * a time. It uses only instructions with exactly specified results, so no machine rounds otherwise.
 */
import { HEADER, type Kernel, type Mode, MODES } from '../kernels';
import type { Operation, Source } from '../maths/scalar';
import { type Algebra, walk } from '../maths/walk';
import {
  HEAP_START,
  MEMORY_PAGES,
  PLANE_BYTES,
  REGISTER_BYTES,
  TAPE_START,
  TRACE_WORDS,
  TRACED_POINTS,
} from '../simd-memory';
import { TABLE_ALIGNMENT } from '../table-heap';

interface Local {
  readonly get: string;
  /** The same for every point, and so computed before the loop over them. */
  readonly uniform: boolean;
}

const splat = (value: number): string => `(v128.const f32x4 ${`${value} `.repeat(4).trim()})`;
const headerWord = (word: number): string =>
  `(i32.trunc_f32_u (f32.load offset=${4 * word} (local.get $at)))`;
const increase = (name: string, amount: string): string =>
  `(local.set $${name} (i32.add (local.get $${name}) ${amount}))`;
const times = (value: string, factor: number): string => `(i32.mul ${value} (i32.const ${factor}))`;

function sumOfProducts(pairs: string[]): string {
  const products = pairs.flatMap((a, i) => (i % 2 ? [] : [`(f32x4.mul ${a} ${pairs[i + 1]})`]));
  return products.reduce((total, term) => `(f32x4.add ${total} ${term})`);
}

const SINGLE_INSTRUCTIONS: Partial<Record<Operation, string>> = {
  add: 'add',
  subtract: 'sub',
  multiply: 'mul',
  divide: 'div',
  negate: 'neg',
  abs: 'abs',
  min: 'pmin',
  max: 'pmax',
  sqrt: 'sqrt',
  floor: 'floor',
};

function expression(operation: Operation, args: string[]): string {
  const [a, b, c, d] = args;
  const bias = '(v128.const i32x4 127 127 127 127)';
  switch (operation) {
    case 'selectBelow':
      return `(v128.bitselect ${c} ${d} (f32x4.lt ${a} ${b}))`;
    case 'length':
      return `(f32x4.sqrt ${sumOfProducts(args.flatMap((arg) => [arg, arg]))})`;
    case 'dot':
      return sumOfProducts(args);
    case 'powerOfTwo':
      return `(i32x4.shl (i32x4.add (i32x4.trunc_sat_f32x4_s ${a}) ${bias}) (i32.const 23))`;
    case 'exponent':
      return `(f32x4.convert_i32x4_s (i32x4.sub (i32x4.shr_u ${a} (i32.const 23)) ${bias}))`;
    case 'hold':
      return a;
    default:
      return `(f32x4.${SINGLE_INSTRUCTIONS[operation]!} ${args.join(' ')})`;
  }
}

class KernelWriter implements Algebra<Local> {
  readonly beforeLoop: string[] = [];
  readonly inLoop: string[] = [];
  locals = 0;

  constructor(private readonly table: Kernel['table']) {}

  source(source: Source, _unit: number, row?: Local): Local {
    switch (source.from) {
      case 'literal':
        return { get: splat(source.value), uniform: true };
      case 'word':
        return this.keep(`(v128.load32_splat offset=${4 * source.offset} (local.get $at))`, true);
      case 'row':
        return this.keep(`(v128.load32_splat offset=${4 * source.column} (local.get $row))`, false);
      case 'lookup':
        return this.gather(source.column, row!);
      case 'register': {
        const offset =
          source.plane * PLANE_BYTES + (source.register === 'second' ? REGISTER_BYTES : 0);
        const base = source.register === 'point' ? 'point' : 'first';
        return this.keep(`(v128.load offset=${offset} (local.get $${base}))`, false);
      }
    }
  }

  operate(operation: Operation, args: Local[]): Local {
    const uniform = args.every((arg) => arg.uniform);
    if (operation === 'divide' && !uniform && args[1].uniform) {
      const reciprocal = this.operate('divide', [{ get: splat(1), uniform: true }, args[1]]);
      return this.operate('multiply', [args[0], reciprocal]);
    }
    const operands = args.map((arg) => arg.get);
    return this.keep(expression(operation, operands), uniform);
  }

  fold(start: Local[], step: (state: Local[]) => Local[]): Local[] {
    const { stride } = this.table;
    const firstLocal = this.locals;
    const state = start.map((value) => this.keep(value.get, false));
    this.inLoop.push(
      '(local.set $row (local.get $table))',
      `(local.set $rows ${headerWord(HEADER.rows)})`,
      '(block $folded (loop $fold (br_if $folded (i32.eqz (local.get $rows)))',
    );
    // Through copies, since one part of the next state may be another part of this one.
    const next = step(state).map((value) => this.keep(value.get, false));
    this.inLoop.push(
      ...next.map((value, i) => `(local.set $v${firstLocal + i} ${value.get})`),
      increase('row', `(i32.const ${4 * stride})`),
      increase('rows', '(i32.const -1)'),
      '(br $fold)))',
    );
    return state;
  }

  private gather(column: number, index: Local): Local {
    const { stride } = this.table;
    const last = `(i32x4.splat (i32.sub ${headerWord(HEADER.rows)} (i32.const 1)))`;
    const rows = this.keep(`(i32x4.min_u (i32x4.trunc_sat_f32x4_u ${index.get}) ${last})`, false);
    const gathered = [0, 1, 2, 3].reduce((vector, lane) => {
      const row = times(`(i32x4.extract_lane ${lane} ${rows.get})`, 4 * stride);
      const address = `(i32.add (local.get $table) ${row})`;
      return `(v128.load32_lane offset=${4 * column} ${lane} ${address} ${vector})`;
    }, splat(0));
    return this.keep(gathered, false);
  }

  private keep(code: string, uniform: boolean): Local {
    const name = `$v${this.locals++}`;
    (uniform ? this.beforeLoop : this.inLoop).push(`(local.set ${name} ${code})`);
    return { get: `(local.get ${name})`, uniform };
  }
}

function tableAddress({ start, isStored }: Kernel['table']): string {
  return isStored
    ? `(i32.add (i32.const ${HEAP_START}) ${times(headerWord(start), 4 * TABLE_ALIGNMENT)})`
    : `(i32.add (local.get $at) (i32.const ${4 * start}))`;
}

function kernelFunction(kernel: Kernel, mode: Mode): string {
  const writer = new KernelWriter(kernel.table);
  const stores = walk(kernel.outputs(mode), writer).map(
    (value, plane) => `(v128.store offset=${plane * PLANE_BYTES} (local.get $first) ${value.get})`,
  );
  return [
    `(func $${kernel.name}_${mode} (type $kernel)`,
    '(param $at i32) (param $point i32) (param $first i32) (param $end i32)',
    '(local $table i32) (local $row i32) (local $rows i32)',
    Array.from({ length: writer.locals }, (_, i) => `(local $v${i} v128)`).join(' '),
    `(local.set $table ${tableAddress(kernel.table)})`,
    ...writer.beforeLoop,
    '(loop $points',
    ...writer.inLoop,
    ...stores,
    increase('point', '(i32.const 16)'),
    increase('first', '(i32.const 16)'),
    '(br_if $points (i32.lt_u (local.get $first) (local.get $end)))))',
  ].join('\n');
}

function traceStores(): string[] {
  return Array.from({ length: TRACE_WORDS / 4 }, (_, i) => {
    const [plane, lane] = [Math.floor((4 * i) / TRACED_POINTS), (4 * i) % TRACED_POINTS];
    const value = `(v128.load offset=${plane * PLANE_BYTES + 4 * lane} (local.get $first))`;
    return `(v128.store offset=${16 * i} (local.get $trace) ${value})`;
  });
}

export function simdInterpreter(kernels: readonly Kernel[]): string {
  const names = kernels.flatMap(({ name }) => MODES.map((mode) => `$${name}_${mode}`));
  return `(module
(memory (export "memory") ${MEMORY_PAGES} ${MEMORY_PAGES})
(type $kernel (func (param i32 i32 i32 i32)))
(table funcref (elem ${names.join(' ')}))
${kernels.flatMap((kernel) => MODES.map((mode) => kernelFunction(kernel, mode))).join('\n')}
(func (export "run") (param $mode i32) (param $words i32) (param $points i32) (param $trace i32)
(local $at i32) (local $end i32) (local $first i32)
(local.set $at (i32.const ${TAPE_START}))
(local.set $end (i32.add (local.get $at) ${times('(local.get $words)', 4)}))
(loop $instructions
(local.set $first ${times(headerWord(HEADER.first), REGISTER_BYTES)})
;; An opcode with no kernel lies outside the table, and traps.
(call_indirect (type $kernel)
  (local.get $at)
  ${times(headerWord(HEADER.point), REGISTER_BYTES)}
  (local.get $first)
  (i32.add (local.get $first) ${times('(local.get $points)', 4)})
  (i32.add ${times(headerWord(HEADER.opcode), MODES.length)} (local.get $mode)))
(if (local.get $trace) (then
${traceStores().join('\n')}
${increase('trace', `(i32.const ${4 * TRACE_WORDS})`)}))
${increase('at', times(headerWord(HEADER.words), 4))}
(br_if $instructions (i32.lt_u (local.get $at) (local.get $end))))))
`;
}
