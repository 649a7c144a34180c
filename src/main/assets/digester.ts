/** A thread that digests files, so that the host never waits on a parser. */
import { parentPort } from 'node:worker_threads';

import type { Digest } from '../../shared/assets/digests';
import { asDamage } from '../../shared/refusal';
import { makeDigest, type Order } from './make-digest';

export type Answer = { readonly digest: Digest } | { readonly refusal: string };

parentPort!.on('message', (order: Order) => {
  void makeDigest(order)
    .then(
      (digest) => ({ digest }),
      (error) => ({ refusal: asDamage(error).message }),
    )
    .then((answer) => parentPort!.postMessage(answer));
});
