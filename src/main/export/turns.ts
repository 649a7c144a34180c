import { setImmediate as nextTurn } from 'node:timers/promises';

/** In milliseconds: how long the host goes without answering, where the work can be divided. */
const TURN = 50;

export async function inTurns<Result>(work: Generator<void, Result>): Promise<Result> {
  for (let start = performance.now(); ;) {
    const step = work.next();
    if (step.done) return step.value;
    if (performance.now() - start < TURN) continue;
    await nextTurn();
    start = performance.now();
  }
}
