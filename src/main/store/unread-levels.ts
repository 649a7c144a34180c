/** Levels that the store has left on disk until someone asks for them. */
import type { Chunk } from '../../shared/mesh/chunk';

/** By their first chunk, so that any bake with the same chunks finds them. */
const readers = new WeakMap<Chunk, () => Promise<void>>();

export function leaveUnread([first]: readonly Chunk[], read: () => Promise<void>): void {
  let reading: Promise<void> | undefined;
  readers.set(first, () => (reading ??= read()));
}

/** Makes them known, so that building the hierarchy finds nothing to do. */
export async function readLevelsOf([first]: readonly Chunk[]): Promise<void> {
  await readers.get(first)?.();
}
