import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { basename } from 'node:path';
import { Worker } from 'node:worker_threads';

import type { Digest } from '../../shared/assets/digests';
import { FILE_LIMITS } from '../../shared/limits';
import { messageOf, Refusal } from '../../shared/refusal';
import type { Answer } from './digester';
import digesterPath from './digester?modulePath';
import type { Order } from './make-digest';

/** The thread's file name holds the hash of all the code that digests. */
export const DIGESTER_IDENTITY = basename(digesterPath);

/** At least two, so that a large mesh does not hold up a line of text. */
const MOST_THREADS = Math.max(2, Math.min(availableParallelism(), 4));

const idle: Worker[] = [];
const waiting: (() => void)[] = [];
let busy = 0;

async function ask(order: Order): Promise<Answer> {
  const worker = idle.pop() ?? new Worker(digesterPath, { execArgv: [] });
  // Glyphs are programs, and few edges can cross very often, so no count of bytes bounds these.
  const signal = ['font', 'lettering', 'drawing'].includes(order.recipe.product)
    ? AbortSignal.timeout(1000 * FILE_LIMITS.outlineSeconds)
    : undefined;
  try {
    worker.ref();
    worker.postMessage(order);
    const [answer] = (await once(worker, 'message', { signal })) as [Answer];
    // An idle thread does not keep the process alive.
    worker.unref();
    idle.push(worker);
    return answer;
  } catch (error) {
    void worker.terminate();
    const cause = signal?.aborted
      ? `it takes over ${FILE_LIMITS.outlineSeconds} s`
      : messageOf(error);
    return { refusal: `reading it failed: ${cause}` };
  }
}

/** @param subject Names the file, in a refusal and in each note. */
export async function digestElsewhere(order: Order, subject: string): Promise<Digest> {
  if (busy < MOST_THREADS) busy++;
  else await new Promise<void>((resolve) => waiting.push(resolve));
  const answer = await ask(order);
  const next = waiting.shift();
  if (next) next();
  else busy--;
  if ('refusal' in answer) throw new Refusal(`${subject}: ${answer.refusal}`);
  return { ...answer.digest, notes: answer.digest.notes.map((note) => `${subject}: ${note}`) };
}
