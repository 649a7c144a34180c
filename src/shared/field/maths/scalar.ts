/**
 * The maths interface that every shape, blend and modifier is written against.
 *
 * Arithmetic on a `Scalar` computes nothing: it records a graph, which `lower/` turns into
 * WebAssembly SIMD, WGSL or fixed point. Each value knows its unit as a power of metres. That picks
 * its fraction bits in fixed point, and makes adding a length to an area an error when the
 * definition is traced.
 */

/** A power of metres. */
export type Unit = number;
export const PER_METRE: Unit = -1;
export const RATIO: Unit = 0;
export const LENGTH: Unit = 1;

/** Operations whose result follows from their arguments alone. */
export type Operation =
  | 'add'
  | 'subtract'
  | 'multiply'
  | 'divide'
  | 'negate'
  | 'abs'
  | 'min'
  | 'max'
  | 'sqrt'
  | 'floor'
  /** `(a, b, then, otherwise)`: `then` where a < b. */
  | 'selectBelow'
  /** Of any number of components. The squares stay wide until the root. */
  | 'length'
  /** Of pairs `(a0, b0, a1, b1, …)`. The products stay wide until they are summed. */
  | 'dot'
  /** Two to the power of a whole number. */
  | 'powerOfTwo'
  /** The floor of a positive number's binary logarithm. */
  | 'exponent'
  /** The argument, as a constant to differentiation. */
  | 'hold';

/** The registers that a kernel reads: the point, and its one or two operands. */
export type Register = 'point' | 'first' | 'second';

/** Where a value enters the graph. */
export type Source =
  | { readonly from: 'literal'; readonly value: number }
  | { readonly from: 'register'; readonly register: Register; readonly plane: number }
  /** A word of the instruction. */
  | { readonly from: 'word'; readonly offset: number }
  /** A column of the table's row: the fold's current row, or the one that the argument numbers. */
  | { readonly from: 'row' | 'lookup'; readonly column: number };

/** A loop over the instruction's table. `next` gives the new state from `carried`. */
export interface Fold {
  readonly start: readonly Scalar[];
  readonly carried: readonly Scalar[];
  readonly next: readonly Scalar[];
}

export type Origin =
  | Source
  | { readonly from: 'operation'; readonly operation: Operation }
  | { readonly from: 'carried' }
  | { readonly from: 'fold'; readonly fold: Fold; readonly index: number };

/** A plain number takes the unit of what it is added to or compared with, and is a ratio otherwise. */
export type Operand = Scalar | number;
export type Point = readonly [x: Scalar, y: Scalar, z: Scalar];

export interface Condition {
  choose(then: Operand, otherwise: Operand): Scalar;
}

export class Scalar {
  /** Whether the value changes from one row of a fold to the next. */
  readonly perRow: boolean;

  constructor(
    readonly origin: Origin,
    readonly unit: Unit,
    readonly args: readonly Scalar[] = [],
  ) {
    this.perRow = origin.from === 'row' || origin.from === 'carried' || args.some((a) => a.perRow);
  }

  plus(other: Operand): Scalar {
    return apply('add', this.unit, ...alike(this, other));
  }

  minus(other: Operand): Scalar {
    return apply('subtract', this.unit, ...alike(this, other));
  }

  times(other: Operand): Scalar {
    const factor = scalarOf(other, RATIO);
    return apply('multiply', this.unit + factor.unit, this, factor);
  }

  over(other: Operand): Scalar {
    const divisor = scalarOf(other, RATIO);
    return apply('divide', this.unit - divisor.unit, this, divisor);
  }

  negated(): Scalar {
    return apply('negate', this.unit, this);
  }

  abs(): Scalar {
    return apply('abs', this.unit, this);
  }

  /** On a tie, this value and its gradient. */
  min(other: Operand): Scalar {
    return apply('min', this.unit, ...alike(this, other));
  }

  /** On a tie, this value and its gradient. */
  max(other: Operand): Scalar {
    return apply('max', this.unit, ...alike(this, other));
  }

  clamp(low: Operand, high: Operand): Scalar {
    return this.max(low).min(high);
  }

  sqrt(): Scalar {
    if (this.unit % 2 !== 0) throw new Error(`m^${this.unit} has no square root`);
    return apply('sqrt', this.unit / 2, this);
  }

  floor(): Scalar {
    return apply('floor', RATIO, scalarOf(this, RATIO, true));
  }

  /**
   * This value with no gradient. For the argument of a minimum, such as the nearest point of a
   * segment, that leaves the result's gradient exact and makes it cheaper.
   */
  held(): Scalar {
    return apply('hold', this.unit, this);
  }

  below(other: Operand): Condition {
    const compared = alike(this, other);
    return {
      choose: (then, otherwise) => {
        const choices = alike(then, otherwise);
        return apply('selectBelow', choices[0].unit, ...compared, ...choices);
      },
    };
  }
}

export function apply(operation: Operation, unit: Unit, ...args: Scalar[]): Scalar {
  return new Scalar({ from: 'operation', operation }, unit, args);
}

export function literal(value: number, unit: Unit = RATIO): Scalar {
  return new Scalar({ from: 'literal', value }, unit);
}

function scalarOf(operand: Operand, unit: Unit, strict = false): Scalar {
  if (typeof operand === 'number') return literal(operand, unit);
  if (strict && operand.unit !== unit) throw new Error(`m^${operand.unit} used as m^${unit}`);
  return operand;
}

/** The operands in their one unit. */
function alike(...operands: Operand[]): Scalar[] {
  const unit = operands.find((operand) => typeof operand !== 'number')?.unit ?? RATIO;
  return operands.map((operand) => scalarOf(operand, unit, true));
}

export function length(...components: Scalar[]): Scalar {
  return apply('length', components[0].unit, ...alike(...components));
}

export function dot(a: readonly Scalar[], b: readonly Scalar[]): Scalar {
  const [left, right] = [alike(...a), alike(...b)];
  return apply('dot', left[0].unit + right[0].unit, ...left.flatMap((x, i) => [x, right[i]]));
}

/** Runs `step` once for each row of the instruction's table. Folds do not nest. */
export function fold(start: readonly Scalar[], step: (state: Scalar[]) => Scalar[]): Scalar[] {
  if (start.some((value) => value.perRow)) throw new Error('folds do not nest');
  const carried = start.map(({ unit }) => new Scalar({ from: 'carried' }, unit));
  const next = step(carried).map((value, i) => scalarOf(value, start[i].unit, true));
  const loop: Fold = { start, carried, next };
  return start.map(({ unit }, index) => new Scalar({ from: 'fold', fold: loop, index }, unit));
}
