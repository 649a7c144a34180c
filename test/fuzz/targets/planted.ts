/** One fault of each kind, by which the tests show that the harness can fail. */
import { setImmediate as nextTurn } from 'node:timers/promises';

import { Refusal } from '../../../src/shared/refusal';
import { isTaken } from '../verdict';

const FAULTS = [
  () => JSON.parse('null').key,
  () => Promise.reject(new Refusal('it is damaged (Cannot read properties of null)')),
  () => {
    void Promise.reject(new Error('nobody waits for this'));
    return nextTurn();
  },
  () => {
    while (performance.now() > 0);
  },
  () => new Promise(() => undefined),
  // Outside the heap, where no limit of the engine's would see it.
  () => {
    const held = Array.from({ length: 20 }, () => Buffer.alloc(2 ** 24, 1));
    while (held.length > 0);
  },
];

export const planted = () => (_roll, number) => isTaken(FAULTS[number]);
