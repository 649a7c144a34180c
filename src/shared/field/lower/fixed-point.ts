/**
 * What each operation means in fixed point, stated on BigInts. It is the reference to which tests
 * hold `lower/integer.ts`, bit for bit. No float takes part once the words and the point are read.
 *
 * A value has 64 bits, and a sum of products 128 until it is rounded. Products, quotients, roots and
 * sums of areas saturate. Other sums wrap, at 2^47 m or at a ratio of 2^33, which no world reaches.
 */
import type { Vector } from '../../geometry/vector';
import { fractionBits, GREATEST, GREATEST_ROOT, saturated, toFixed } from '../fixed-numbers';
import { HEADER, type Kernel, KERNELS, type Mode } from '../kernels';
import { LENGTH, type Operation, type Scalar, type Source, type Unit } from '../maths/scalar';
import { type Algebra, walk } from '../maths/walk';
import { TABLE_ALIGNMENT, type TableHeap } from '../table-heap';
import { RESULT_REGISTER } from '../tape';

/** The number `raw / 2^bits`. */
interface Fixed {
  readonly raw: bigint;
  readonly bits: bigint;
}

const bitsOf = (unit: Unit): bigint => BigInt(fractionBits(unit));
const wrapped = (raw: bigint): bigint => BigInt.asIntN(64, raw);
const sizeOf = (raw: bigint): bigint => (raw < 0n ? -raw : raw);

function fromNumber(value: number, unit: Unit): Fixed {
  return { raw: toFixed(value, unit), bits: bitsOf(unit) };
}

/** Rounds to the nearest. */
function shifted(raw: bigint, from: bigint, to: bigint): bigint {
  return to >= from ? raw << (to - from) : (raw + (1n << (from - to - 1n))) >> (from - to);
}

function bitLength(raw: bigint): bigint {
  return BigInt(raw.toString(2).length);
}

function squareRoot(square: bigint): bigint {
  if (square <= 0n) return 0n;
  if (square >= GREATEST_ROOT * GREATEST_ROOT) return GREATEST_ROOT;
  let root = 1n << ((bitLength(square) + 1n) >> 1n);
  while (root * root > square) root = (root + square / root) >> 1n;
  return square - root * root > root ? root + 1n : root;
}

/** The result's raw integer. A quotient by zero is zero. */
export function calculate(operation: Operation, args: Fixed[], unit: Unit): bigint {
  const [a, b, c, d] = args.map((arg) => arg.raw);
  const [first, second] = args.map((arg) => arg.bits);
  const bits = bitsOf(unit);
  const sum = unit > LENGTH ? saturated : wrapped;
  switch (operation) {
    case 'add':
      return sum(a + b);
    case 'subtract':
      return sum(a - b);
    case 'negate':
      return wrapped(-a);
    case 'abs':
      return wrapped(sizeOf(a));
    case 'min':
      return b < a ? b : a;
    case 'max':
      return a < b ? b : a;
    case 'selectBelow':
      return a < b ? c : d;
    case 'multiply':
    case 'dot': {
      const wide = args.reduce(
        (total, arg, i) => (i % 2 ? total + arg.raw * args[i - 1].raw : total),
        0n,
      );
      return saturated(shifted(BigInt.asIntN(128, wide), first + second, bits));
    }
    case 'divide': {
      if (b === 0n) return 0n;
      const size = ((sizeOf(a) << (bits + second - first)) + sizeOf(b) / 2n) / sizeOf(b);
      return saturated(a < 0n === b < 0n ? size : -size);
    }
    case 'sqrt':
      return squareRoot(shifted(a, first, 2n * bits));
    case 'length':
      return squareRoot(args.reduce((total, { raw }) => total + raw * raw, 0n));
    case 'floor':
      return (a >> bits) << bits;
    case 'powerOfTwo': {
      const doublings = bits + (a >> first);
      return doublings < 63n ? 1n << doublings : GREATEST;
    }
    case 'exponent':
      return (bitLength(a > 0n ? a : 1n) - 1n - first) << bits;
    case 'hold':
      return a;
  }
}

/** One instruction at one point. */
class Step implements Algebra<Fixed> {
  private row = 0;

  constructor(
    private readonly words: Float64Array,
    private readonly table: Kernel['table'],
    private readonly stack: readonly Fixed[][],
    private readonly heap: TableHeap | undefined,
  ) {}

  source(source: Source, unit: Unit, index?: Fixed): Fixed {
    const { words, table } = this;
    const [cells, start] = table.isStored
      ? [this.heap!.words, TABLE_ALIGNMENT * words[table.start]]
      : [words, table.start];
    const cell = (row: number, column: number): Fixed =>
      fromNumber(cells[start + row * table.stride + column], unit);
    switch (source.from) {
      case 'literal':
        return fromNumber(source.value, unit);
      case 'word':
        return fromNumber(words[source.offset], unit);
      case 'row':
        return cell(this.row, source.column);
      case 'lookup': {
        const row = Number(index!.raw >> index!.bits);
        return cell(Math.min(Math.max(row, 0), words[HEADER.rows] - 1), source.column);
      }
      case 'register': {
        const own = words[HEADER.first];
        const register = { point: words[HEADER.point], first: own, second: own + 1 };
        return this.stack[register[source.register]][source.plane];
      }
    }
  }

  operate(operation: Operation, args: Fixed[], unit: Unit): Fixed {
    return { raw: calculate(operation, args, unit), bits: bitsOf(unit) };
  }

  fold(start: Fixed[], step: (state: Fixed[]) => Fixed[]): Fixed[] {
    let state = start;
    for (this.row = 0; this.row < this.words[HEADER.rows]; this.row++) state = step(state);
    return state;
  }
}

/** Gives a function from a tape's words and a point in metres to the raw planes of the result. */
export function fixedPointInterpreter(
  kernels: readonly Kernel[] = KERNELS,
  mode: Mode = 'distance',
): (words: Float64Array, point: Vector, heap?: TableHeap) => bigint[] {
  const graphs: Scalar[][] = [];
  return (words, point, heap) => {
    const stack = [point.map((coordinate) => fromNumber(coordinate, LENGTH))];
    for (let at = 0; at < words.length; at += words[at + HEADER.words]) {
      const opcode = words[at + HEADER.opcode];
      if (!(opcode in kernels)) throw new Error(`no kernel has opcode ${opcode}`);
      const step = new Step(words.subarray(at), kernels[opcode].table, stack, heap);
      graphs[opcode] ??= kernels[opcode].outputs(mode);
      stack[words[at + HEADER.first]] = walk(graphs[opcode], step);
    }
    return stack[RESULT_REGISTER].map(({ raw }) => raw);
  };
}
