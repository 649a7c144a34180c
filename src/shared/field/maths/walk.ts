import type { Fold, Operation, Scalar, Source, Unit } from './scalar';

/** What the maths means on one target. `T` is a number there, or the name of one in its code. */
export interface Algebra<T> {
  /** `row` is the argument of a lookup. */
  source(source: Source, unit: Unit, row?: T): T;
  operate(operation: Operation, args: T[], unit: Unit): T;
  /** Repeats `step` for each row of the table; an algebra that writes code calls it once. */
  fold(start: T[], step: (state: T[]) => T[]): T[];
}

/** Gives each value that the outputs need to the algebra once, arguments first. */
export function walk<T>(outputs: readonly Scalar[], algebra: Algebra<T>): T[] {
  const known = new Map<Scalar, T>();
  const folded = new Map<Fold, T[]>();

  function visit(value: Scalar, inRow: Map<Scalar, T>): T {
    const memory = value.perRow ? inRow : known;
    if (!memory.has(value)) memory.set(value, compute(value, inRow));
    return memory.get(value) as T;
  }

  function compute({ origin, unit, args }: Scalar, inRow: Map<Scalar, T>): T {
    const operands = args.map((arg) => visit(arg, inRow));
    switch (origin.from) {
      case 'operation':
        return algebra.operate(origin.operation, operands, unit);
      case 'fold':
        return resultOf(origin.fold)[origin.index];
      case 'carried':
        throw new Error("a fold's state was used outside the fold");
      default:
        return algebra.source(origin, unit, operands[0]);
    }
  }

  function resultOf(loop: Fold): T[] {
    const result = folded.get(loop) ?? runFold(loop);
    folded.set(loop, result);
    return result;
  }

  function runFold({ start, carried, next }: Fold): T[] {
    // What is the same in every row comes before the loop, and so stays in scope after it.
    const reached = new Set(next);
    for (const value of reached) {
      if (value.perRow) value.args.forEach((arg) => reached.add(arg));
      else visit(value, known);
    }
    return algebra.fold(
      start.map((value) => visit(value, known)),
      (state) => {
        const inRow = new Map(carried.map((value, i) => [value, state[i]]));
        return next.map((value) => visit(value, inRow));
      },
    );
  }

  return outputs.map((output) => visit(output, known));
}
