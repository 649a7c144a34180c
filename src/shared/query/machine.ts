import { IntegerEvaluator } from '../field/integer-evaluator';
import { Pruner } from '../field/pruner';
import type { Tape } from '../field/tape';

interface Machine {
  readonly evaluator: IntegerEvaluator;
  readonly pruner: Pruner;
}

let made: Machine | undefined;

/** One for all of a thread's solids, made at the first query. It holds nothing that an answer depends on. */
export function machine(): Machine {
  if (!made) {
    const evaluator = new IntegerEvaluator();
    made = { evaluator, pruner: new Pruner(evaluator, 0, 0) };
  }
  return made;
}

/** Loads a tape of a solid that is `zoom` times as large, unless it is loaded. */
export function listOf(tape: Tape, zoom: number): number {
  const { evaluator } = machine();
  evaluator.zoom = zoom;
  return evaluator.load(tape);
}
