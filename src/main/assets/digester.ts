/** A thread that digests files, so that the host never waits on a parser. */
import { parentPort } from 'node:worker_threads';

import type { Digest } from '../../shared/assets/digests';
import { messageOf, Refusal } from '../../shared/refusal';
import { makeDigest, type Order } from './make-digest';

export type Answer = { readonly digest: Digest } | { readonly refusal: string };

/** A library that meets a broken file throws whatever it happens to. */
function refusalOf(error: unknown): Answer {
  const cause = messageOf(error);
  return { refusal: error instanceof Refusal ? cause : `it is damaged (${cause.slice(0, 200)})` };
}

parentPort!.on('message', (order: Order) => {
  void makeDigest(order)
    .then((digest) => ({ digest }), refusalOf)
    .then((answer) => parentPort!.postMessage(answer));
});
