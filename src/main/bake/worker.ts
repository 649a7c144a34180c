/** A bake thread. An error that is no refusal ends it, and the pool starts another. */
import { parentPort } from 'node:worker_threads';

import { takeDigests } from '../../shared/assets/digest-ledger';
import { withDelta } from '../../shared/document/creation-delta';
import { Refusal } from '../../shared/refusal';
import { FieldWork, type Held } from './field-work';
import type { Reply, Request, SentSubject } from './jobs';

const lines = new Map<number, Held>();
let work: FieldWork | undefined;

function take({ line, deltas, digests, region, forget }: SentSubject): FieldWork {
  takeDigests(digests);
  const known = lines.get(line);
  const first = withDelta(known?.creation, deltas[0]);
  const creation = deltas.length > 1 ? withDelta(first, deltas[1]) : first;
  const held = { creation, outline: known?.outline };
  lines.set(line, held);
  if (forget !== undefined) lines.delete(forget);
  return new FieldWork(held, deltas.length > 1 ? first : undefined, region);
}

async function answer({ subject, cancelled, samples, job, input }: Request): Promise<Reply> {
  try {
    if (job === 'merge' || job === 'coarsen' || job === 'tail') {
      const { levelWork } = await import('../../shared/mesh/levels/work');
      return { output: await levelWork[job](input as never) };
    }
    if (subject) work = take(subject);
    work!.cancelled = cancelled;
    work!.samples = samples;
    return { output: await work![job](input as never) };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    throw error;
  } finally {
    samples?.close();
  }
}

// The chunks are copied. Once a thread has given any buffer away, V8 checks every access to every
// typed array in it, which costs the mesher far more than the copies do.
parentPort!.on('message', (request: Request) => {
  void answer(request).then((reply) => parentPort!.postMessage(reply));
});
