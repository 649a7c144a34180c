/**
 * Lowers kernels to integer arithmetic, and runs an encoded tape in it. No float takes part once
 * the words and the point are read, so an answer is the same everywhere.
 *
 * A length has 16 fraction bits and an area 32, so a product of lengths is exact; ratios and
 * reciprocal lengths have 30. The integers are BigInts, which cannot overflow.
 */
import type { Vector } from '../../geometry/vector';
import { HEADER, type Kernel, KERNELS } from '../kernels';
import { LENGTH, type Operation, type Scalar, type Source, type Unit } from '../maths/scalar';
import { type Algebra, walk } from '../maths/walk';
import { TABLE_ALIGNMENT, type TableHeap } from '../table-heap';
import { RESULT_REGISTER } from '../tape';

/** The number `raw / 2^bits`. */
interface Fixed {
  readonly raw: bigint;
  readonly bits: bigint;
}

function bitsOf(unit: Unit): bigint {
  return BigInt(unit > 0 ? 16 * unit : 30);
}

function fromNumber(value: number, unit: Unit): Fixed {
  const bits = bitsOf(unit);
  return { raw: BigInt(Math.round(value * Number(1n << bits))), bits };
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
  let root = 1n << ((bitLength(square) + 1n) >> 1n);
  while (root * root > square) root = (root + square / root) >> 1n;
  return square - root * root > root ? root + 1n : root;
}

/** The result's raw integer, with `bits` fraction bits. A quotient by zero is zero. */
function calculate(operation: Operation, args: Fixed[], bits: bigint): bigint {
  const [a, b, c, d] = args.map((arg) => arg.raw);
  const [first, second] = args.map((arg) => arg.bits);
  switch (operation) {
    case 'add':
      return a + b;
    case 'subtract':
      return a - b;
    case 'negate':
      return -a;
    case 'abs':
      return a < 0n ? -a : a;
    case 'min':
      return b < a ? b : a;
    case 'max':
      return a < b ? b : a;
    case 'selectBelow':
      return a < b ? c : d;
    case 'multiply':
    case 'dot': {
      const wide = args.reduce(
        (sum, arg, i) => (i % 2 ? sum + arg.raw * args[i - 1].raw : sum),
        0n,
      );
      return shifted(wide, first + second, bits);
    }
    case 'divide':
      return b === 0n ? 0n : shifted((a << (bits + second + 1n)) / b, bits + first + 1n, bits);
    case 'sqrt':
      return squareRoot(shifted(a, first, 2n * bits));
    case 'length':
      return squareRoot(args.reduce((sum, { raw }) => sum + raw * raw, 0n));
    case 'floor':
      return (a >> bits) << bits;
    case 'powerOfTwo':
      return 1n << (bits + (a >> first));
    case 'exponent':
      return (bitLength(a) - 1n - first) << bits;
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
    const bits = bitsOf(unit);
    return { raw: calculate(operation, args, bits), bits };
  }

  fold(start: Fixed[], step: (state: Fixed[]) => Fixed[]): Fixed[] {
    let state = start;
    for (this.row = 0; this.row < this.words[HEADER.rows]; this.row++) state = step(state);
    return state;
  }
}

/** Gives a function from a tape's words and a point in metres to the distance, in 1/65536 m. */
export function fixedPointInterpreter(
  kernels: readonly Kernel[] = KERNELS,
): (words: Float64Array, point: Vector, heap?: TableHeap) => bigint {
  const graphs: Scalar[][] = kernels.map((kernel) => kernel.outputs('distance'));
  return (words, point, heap) => {
    const stack = [point.map((coordinate) => fromNumber(coordinate, LENGTH))];
    for (let at = 0; at < words.length; at += words[at + HEADER.words]) {
      const opcode = words[at + HEADER.opcode];
      if (!(opcode in kernels)) throw new Error(`no kernel has opcode ${opcode}`);
      const step = new Step(words.subarray(at), kernels[opcode].table, stack, heap);
      stack[words[at + HEADER.first]] = walk(graphs[opcode], step);
    }
    return stack[RESULT_REGISTER][0].raw;
  };
}
