import { setImmediate as nextTurn } from 'node:timers/promises';

import { inSlices, type Work } from '../../shared/work';

/** In milliseconds: how long the host goes without answering, where the work can be divided. */
const TURN = 50;

export function inTurns<Result>(work: Work<Result>): Promise<Result> {
  return inSlices(work, TURN, nextTurn);
}
