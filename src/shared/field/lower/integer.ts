/**
 * Lowers kernels to the text of one WebAssembly module: an interpreter of 64-bit integers, which
 * works on one point at a time and gives the bits of `fixed-point.ts`.
 */
import { pow } from '../../geometry/portable';
import { fractionBits, GREATEST, toFixed } from '../fixed-numbers';
import {
  ANSWER_START,
  ENTERS,
  LEAVES,
  MEMORY_PAGES,
  OUTER_POINT,
  RECORD,
  REGISTER_BYTES,
  SUBTRACTED,
  UNITED,
} from '../integer-memory';
import { FRAME_FIELDS, HEADER_WORDS, type Kernel, type Mode, MODES } from '../kernels';
import { LENGTH, type Operation, type Source, type Unit } from '../maths/scalar';
import { type Algebra, walk } from '../maths/walk';
import { TRACE_WORDS, TRACED_POINTS } from '../simd-memory';
import { RESULT_REGISTER, SCALE_WORD } from '../tape';
import { ARITHMETIC, expanded, isModest, sizeOf, WIDEST_SUM } from './integer-arithmetic';

interface Local {
  readonly get: string;
  readonly bits: number;
  /** Where they are known ahead: its raw value, and the most that that is in size. */
  readonly literal?: bigint;
  readonly most?: number;
}

const SHORT = 2 ** 31;

function constantOf(raw: bigint, bits: number): Local {
  return { get: `#${raw}`, bits, literal: raw, most: Math.abs(Number(raw)) };
}

/** A longer kernel calls for its products, which keeps the module small. */
const MOST_INLINED = 150;

/** Covers the rounding of a frame's rows, in a squared distance. */
const WIDER = 1 + 1e-6;

const header = (field: number): string => `(i32.load offset=${field} @at)`;
const increase = (name: string, amount: number): string =>
  `(local.set $${name} (i32.add @${name} (i32.const ${amount})))`;
const joined = (instruction: string, terms: readonly string[]): string =>
  terms.reduce((total, term) => `(${instruction} ${total} ${term})`);
const choice = (a: string, b: string, then: string, otherwise: string): string =>
  `(select ${then} ${otherwise} (i64.lt_s ${a} ${b}))`;
const rough = (x: string): string => `(f64.convert_i64_s ${x})`;

function wideSum(pairs: readonly string[], shift: number): string {
  return `${pairs.map((pair) => `(call $addProduct ${pair})`).join(' ')} (call $rounded #${shift})`;
}

/** Whether each of these fits in 32 bits. */
function areShort(factors: readonly string[]): string {
  const raised = factors.map((factor) => `(i64.add ${factor} #${SHORT})`);
  return `(i64.eqz (i64.shr_u ${joined('i64.or', raised)} #32))`;
}

/** A product with a literal needs only the bits that the literal has. */
function withoutZeros(factors: Local[], shift: number): [Local[], number] {
  const [other, { literal }] = factors;
  if (factors.length > 2 || !literal || literal % 2n !== 0n || shift === 0) return [factors, shift];
  return withoutZeros([other, constantOf(literal / 2n, 0)], shift - 1);
}

function sumOfProducts(factors: Local[], shift: number, isInlined: boolean): string {
  const pairs = factors.flatMap((a, i) => (i % 2 ? [] : [[a, factors[i + 1]]]));
  const operands = pairs.map(([a, b]) => `${a.get} ${b.get}`);
  const called =
    pairs.length === 1 ? `(call $multiply ${operands[0]} #${shift})` : wideSum(operands, shift);
  if (!isInlined) return called;
  const unknown = [
    ...new Set(factors.filter(({ most }) => most === undefined).map(({ get }) => get)),
  ];
  const most = pairs.reduce((sum, [a, b]) => sum + (a.most ?? SHORT) * (b.most ?? SHORT), 0);
  const fits =
    most < WIDEST_SUM && unknown.length > 0
      ? areShort(unknown)
      : joined(
          'i32.and',
          factors.map(({ get }) => isModest(get, pairs.length)),
        );
  const terms = [...operands.map((pair) => `(i64.mul ${pair})`), `#${(1n << BigInt(shift)) >> 1n}`];
  const narrow = `(i64.shr_s ${joined('i64.add', terms)} #${shift})`;
  return `(if (result i64) ${fits} (then ${narrow}) (else ${called}))`;
}

function expression(operation: Operation, args: Local[], unit: Unit, isInlined: boolean): string {
  const all = args.map((arg) => arg.get);
  const [a, b, c, d] = all;
  const [first, second] = args.map((arg) => arg.bits);
  const bits = fractionBits(unit);
  switch (operation) {
    case 'add':
      return unit > LENGTH ? wideSum([`${a} #1`, `${b} #1`], 0) : `(i64.add ${a} ${b})`;
    case 'subtract':
      return unit > LENGTH ? wideSum([`${a} #1`, `${b} #-1`], 0) : `(i64.sub ${a} ${b})`;
    case 'negate':
      return `(i64.sub #0 ${a})`;
    case 'abs':
      return sizeOf(a);
    case 'min':
      return choice(b, a, b, a);
    case 'max':
      return choice(a, b, b, a);
    case 'selectBelow':
      return choice(a, b, c, d);
    case 'multiply':
    case 'dot':
      return sumOfProducts(...withoutZeros(args, first + second - bits), isInlined);
    case 'divide':
      // Most seams divide an overlap of zero.
      return `(if (result i64) (i64.eqz ${a}) (then #0) (else (call $divide ${a} ${b} #${bits + second - first})))`;
    case 'sqrt': {
      const [square, shift] = [choice(a, '#0', '#0', a), 2 * bits - first];
      const widened = `(f64.mul ${rough(square)} (f64.const ${pow(2, shift)}))`;
      return `(call $root (i64.shl ${square} #${shift}) ${widened})`;
    }
    case 'length': {
      const exact = all.map((x) => `(i64.mul ${x} ${x})`);
      const roughly = all.map((x) => `(f64.mul ${rough(x)} ${rough(x)})`);
      return `(call $root ${joined('i64.add', exact)} ${joined('f64.add', roughly)})`;
    }
    case 'floor':
      return `(i64.and ${a} #${-1n << BigInt(bits)})`;
    case 'powerOfTwo': {
      const n = `(i64.add (i64.shr_s ${a} #${first}) #${bits})`;
      return choice(n, '#0', '#0', choice(n, '#63', `(i64.shl #1 ${n})`, `#${GREATEST}`));
    }
    case 'exponent':
      return `(i64.shl (i64.sub #${63 - first} (i64.clz ${choice(a, '#1', '#1', a)})) #${bits})`;
    case 'hold':
      return a;
  }
}

class KernelWriter implements Algebra<Local> {
  readonly lines: string[] = [];
  locals = 0;

  constructor(
    private readonly kernel: Kernel,
    private readonly isInlined: boolean,
  ) {}

  source(source: Source, unit: Unit, row?: Local): Local {
    const bits = fractionBits(unit);
    switch (source.from) {
      case 'literal':
        return constantOf(toFixed(source.value, unit), bits);
      case 'word': {
        const word = this.keep(`(i64.load offset=${8 * source.offset} @at)`, bits);
        const field = this.kernel.fields[source.offset - HEADER_WORDS];
        if (!FRAME_FIELDS.includes(field) || unit === LENGTH) return word;
        // In a frame that is `unscaled` the scale is 1, and no row is longer than that.
        const one = constantOf(toFixed(1, unit), bits);
        return field === FRAME_FIELDS[SCALE_WORD] ? one : { ...word, most: one.most! + 1 };
      }
      case 'row':
        return this.cell('@row', source.column, bits);
      case 'lookup': {
        const last = `(i64.extend_i32_u (i32.sub ${header(RECORD.rows)} (i32.const 1)))`;
        const { get: whole } = this.keep(`(i64.shr_s ${row!.get} #${row!.bits})`, 0);
        const index = choice(whole, '#0', '#0', choice(whole, last, whole, last));
        const offset = `(i32.mul (i32.wrap_i64 ${index}) (i32.const ${this.rowBytes}))`;
        return this.cell(`(i32.add ${header(RECORD.table)} ${offset})`, source.column, bits);
      }
      case 'register': {
        const offset = 8 * source.plane + (source.register === 'second' ? REGISTER_BYTES : 0);
        const base = source.register === 'point' ? '@point' : '@first';
        return this.keep(`(i64.load offset=${offset} ${base})`, bits);
      }
    }
  }

  operate(operation: Operation, args: Local[], unit: Unit): Local {
    return this.keep(expression(operation, args, unit, this.isInlined), fractionBits(unit));
  }

  fold(start: Local[], step: (state: Local[]) => Local[]): Local[] {
    const copy = ({ get, bits }: Local): Local => this.keep(get, bits);
    const firstLocal = this.locals;
    const state = start.map(copy);
    this.lines.push(
      `(local.set $row ${header(RECORD.table)}) (local.set $rows ${header(RECORD.rows)})`,
      '(block $folded (loop $fold (br_if $folded (i32.eqz @rows))',
    );
    // Through copies, since one part of the next state may be another part of this one.
    const next = step(state).map(copy);
    this.lines.push(
      ...next.map((value, i) => `(local.set $v${firstLocal + i} ${value.get})`),
      increase('row', this.rowBytes),
      increase('rows', -1),
      '(br $fold)))',
    );
    return state;
  }

  private get rowBytes(): number {
    return this.kernel.table.stride * (this.kernel.table.isStored ? 4 : 8);
  }

  /** A stored table stays in float32, from which each step of this rounding is exact. */
  private cell(row: string, column: number, bits: number): Local {
    if (!this.kernel.table.isStored)
      return this.keep(`(i64.load offset=${8 * column} ${row})`, bits);
    const value = `(f64.promote_f32 (f32.load offset=${4 * column} ${row}))`;
    const raised = `(f64.add (f64.mul ${value} (f64.const ${pow(2, bits)})) (f64.const 0.5))`;
    return this.keep(`(i64.trunc_sat_f64_s (f64.floor ${raised}))`, bits);
  }

  private keep(code: string, bits: number): Local {
    const name = `v${this.locals++}`;
    this.lines.push(`${code} (local.set $${name})`);
    return { get: `@${name}`, bits };
  }
}

function kernelFunction(kernel: Kernel, mode: Mode, isInlined = true): string {
  const writer = new KernelWriter(kernel, isInlined);
  const results = walk(kernel.outputs(mode), writer);
  if (isInlined && writer.locals > MOST_INLINED) return kernelFunction(kernel, mode, false);
  return [
    `(func $${kernel.name}_${mode} (type $kernel)`,
    '(param $at i32) (param $point i32) (param $first i32) (local $row i32) (local $rows i32)',
    Array.from({ length: writer.locals }, (_, i) => `(local $v${i} i64)`).join(' '),
    ...writer.lines,
    ...results.map(({ get }, plane) => `(i64.store offset=${8 * plane} @first ${get})`),
    ')',
  ].join('\n');
}

function forPlanes(count: number, line: (plane: number) => string): string {
  return Array.from({ length: count }, (_, plane) => line(plane)).join('\n');
}

const planeOf = (plane: number, register: string): string =>
  rough(`(i64.load offset=${8 * plane} ${register})`);

/** Goes on after the blend if the shape's ball is too far away to matter. Doubles only decide what is skipped. */
function passingOver(): string {
  const offsetOf = (axis: number): string =>
    rough(
      `(i64.sub (i64.load offset=${8 * axis} @point) (i64.load offset=${8 * (HEADER_WORDS + axis)} @at))`,
    );
  const reachOf = (record: string): string => `(f64.load offset=${RECORD.reach} ${record})`;
  const sign = `(f64.convert_i32_s (i32.sub (i32.const ${UNITED + SUBTRACTED}) (i32.shl @entry (i32.const 1))))`;
  const running = `(f64.mul ${sign} ${planeOf(0, '@first')})`;
  const squares = [0, 1, 2].map((axis) => `(f64.mul (local.tee $p0 ${offsetOf(axis)}) @p0)`);
  return `(local.set $p1 (f64.add ${running} (f64.add ${reachOf('@at')} ${reachOf('(i32.load offset=4 @list)')})))
(if (f64.gt ${joined('f64.add', squares)} (f64.mul (f64.mul @p1 (f64.abs @p1)) (f64.const ${WIDER})))
  (then ${increase('list', 8)} (br $instructions)))`;
}

export function integerInterpreter(kernels: readonly Kernel[]): string {
  const names = kernels.flatMap(({ name }) => MODES.map((mode) => `$${name}_${mode}`));
  const result = `(i32.const ${RESULT_REGISTER * REGISTER_BYTES})`;
  const toMetres = `(f64.load offset=${RECORD.toMetres} @at)`;
  return expanded(`(module
(memory (export "memory") ${MEMORY_PAGES} ${MEMORY_PAGES})
(type $kernel (func (param i32 i32 i32)))
(table ${names.length} ${names.length} funcref) (elem (i32.const 0) ${names.join(' ')})
${ARITHMETIC}
${kernels.flatMap((kernel) => MODES.map((mode) => kernelFunction(kernel, mode))).join('\n')}
;; A list ends with a zero.
(func (export "run") (param $mode i32) (param $list i32) (param $trace i32)
(param $p0 f64) (param $p1 f64) (param $p2 f64)
(local $at i32) (local $point i32) (local $first i32) (local $warp i32) (local $entry i32)
${forPlanes(3, (i) => `(i64.store (i32.const ${8 * i}) (i64.trunc_sat_f64_s @p${i}))`)}
(block $done (loop $instructions
(br_if $done (i32.eqz (local.tee $entry (i32.load @list))))
(local.set $at (i32.and @entry (i32.const -4)))
(local.set $entry (i32.and @entry (i32.const 3)))
(if @entry (then (if (i32.eqz @trace) (then ${passingOver()}))))
(local.set $first (i32.add @first ${header(RECORD.lift)}))
(local.set $warp ${header(RECORD.warp)})
(if (i32.eq @warp (i32.const ${LEAVES})) (then (local.set $point (i32.load offset=${OUTER_POINT} @first))))
(call_indirect (type $kernel) @at @point @first (i32.add ${header(RECORD.kernel)} @mode))
(if (i32.eq @warp (i32.const ${ENTERS})) (then
  (i32.store offset=${OUTER_POINT} @first @point)
  (local.set $point @first)))
(if @trace (then
${forPlanes(3, (i) => `(f64.store offset=${8 * i * TRACED_POINTS} @trace (f64.mul ${planeOf(i, '@first')} ${toMetres}))`)}
${increase('trace', 8 * TRACE_WORDS)}))
${increase('list', 4)}
(br $instructions)))
${forPlanes(4, (i) => `(f64.store (i32.const ${ANSWER_START + 8 * i}) ${planeOf(i, result)})`)}))
`);
}
