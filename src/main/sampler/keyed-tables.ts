import { createHash } from 'node:crypto';

import type { PackedBatch } from '../../shared/sampler/batch';
import type { KeyedBatch, KeyedTable } from './thread-channel';

const known = new WeakMap<Float32Array, Omit<KeyedTable, 'at'>>();

function inSharedMemory(words: Float32Array): Float32Array {
  if (words.buffer instanceof SharedArrayBuffer) return words;
  const shared = new Float32Array(new SharedArrayBuffer(words.byteLength));
  shared.set(words);
  return shared;
}

export function keyed(batch: PackedBatch): KeyedBatch {
  const tables = batch.tables.map(({ words, at }) => {
    if (!known.has(words)) {
      const key = createHash('sha256').update(words).digest('hex');
      known.set(words, { key, words: inSharedMemory(words) });
    }
    return { ...known.get(words)!, at };
  });
  return { ...batch, tables };
}
