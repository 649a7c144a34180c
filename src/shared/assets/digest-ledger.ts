/** Carries digests to another thread: each once, for as long as a creation there needs it. */
import type { Creation } from '../document/schema';
import { type Digest, heldDigests } from './digests';
import { digestKeysOf } from './file-nodes';

export interface DigestChange {
  readonly added: readonly (readonly [key: string, digest: Digest])[];
  readonly dropped: readonly string[];
}

/** The sender's record of what one thread holds. */
export class DigestLedger {
  private sent = new Set<string>();

  /** @param creations All that the thread is to hold. They are digested. */
  changeTo(creations: readonly Creation[]): DigestChange {
    const before = this.sent;
    const sent = (this.sent = new Set(creations.flatMap(digestKeysOf)));
    return {
      added: [...sent].flatMap((key) => (before.has(key) ? [] : [[key, heldDigests.get(key)!]])),
      dropped: [...before].filter((key) => !sent.has(key)),
    };
  }
}

export function takeDigests({ added, dropped }: DigestChange): void {
  for (const key of dropped) heldDigests.delete(key);
  for (const [key, digest] of added) heldDigests.set(key, digest);
}
