/** Between a bake thread and the host, for the length of one job. */
import type { MessagePort } from 'node:worker_threads';

import type { Port } from '../../shared/protocol/port';
import type { BrickBatch } from '../../shared/protocol/sampler';
import type { TableUse } from '../../shared/sampler/batch';

/** Its words lie in shared memory, so naming it in every batch copies nothing. */
export interface KeyedTable extends TableUse {
  /** The hash of its words, by which a device takes it once for all threads. */
  readonly key: string;
}

export interface KeyedBatch extends BrickBatch {
  readonly tables: readonly KeyedTable[];
}

export interface ThreadApi {
  sample(batch: KeyedBatch): Promise<Float32Array>;
}

export function portOf(end: MessagePort): Port {
  return {
    post: (message) => end.postMessage(message),
    listen: (onMessage, onClose) => end.on('message', onMessage).on('close', onClose),
  };
}
