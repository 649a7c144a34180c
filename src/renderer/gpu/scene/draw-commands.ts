import type { BufferHandle } from '../graph/handles';
import { isUint32 } from './record';
import { uint32View } from './view';
import type { WordView } from './word-kernel';
import { firstWords } from './word-views';

/** Arguments of `drawIndirect` or of `drawIndexedIndirect`, packed from the buffer's start. */
export interface DrawCommandBufferView {
  readonly buffer: BufferHandle;
  readonly type: 'draw' | 'draw-indexed';
  /** In commands. */
  readonly capacity: number;
}

export const DRAW_COMMAND_BYTE_LENGTH = { draw: 16, 'draw-indexed': 20 } as const;

/** In both types, `instanceCount` is the second word and `firstInstance` the last. */
export function instanceFields(
  label: string,
  { buffer, type, capacity }: DrawCommandBufferView,
): { instanceCounts: WordView; firstInstances: WordView } {
  if (!isUint32(capacity))
    throw new Error(`${label}: the capacity of commands is a whole number, not ${capacity}`);
  const stride = DRAW_COMMAND_BYTE_LENGTH[type];
  const field = (byteOffset: number): WordView =>
    firstWords(`${label}: commands`, uint32View(buffer, byteOffset, capacity, stride), capacity);
  return { instanceCounts: field(4), firstInstances: field(stride - 4) };
}
