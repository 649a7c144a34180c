/**
 * Digests are made when something first needs one, so a creation that comes from the store costs
 * only the reading of its files. Each is held for as long as a node that names it lives.
 */
import { type Digest, heldDigests } from '../../shared/assets/digests';
import { digestKeysOf, fileNodesOf, withFileNodes } from '../../shared/assets/file-nodes';
import type { Creation, World } from '../../shared/document/schema';
import { Refusal } from '../../shared/refusal';

const digestions = new Map<string, WeakRef<Digestion>>();
const unused = new FinalizationRegistry((key: string) => {
  if (digestions.get(key)?.deref()) return;
  digestions.delete(key);
  heldDigests.delete(key);
});

let ended = 0;

/** When it rises, what was made of `digestedPartOf` may be out of date. */
export function digestionsEndedSoFar(): number {
  return ended;
}

export class Digestion {
  hasEnded = false;
  /** Each names the file. */
  notes: readonly string[] = [];

  private making: Promise<void> | undefined;

  private constructor(
    readonly key: string,
    private readonly make: () => Promise<Digest>,
  ) {}

  /** The one that there is under this key, or a new one. The caller keeps it alive. */
  static of(key: string, make: () => Promise<Digest>): Digestion {
    const known = digestions.get(key)?.deref();
    if (known) return known;
    const digestion = new Digestion(key, make);
    digestions.set(key, new WeakRef(digestion));
    unused.register(digestion, key);
    return digestion;
  }

  /** Starts it, if nothing has. */
  get done(): Promise<void> {
    return (this.making ??= this.make()
      .then((digest) => {
        heldDigests.set(this.key, digest);
        this.notes = digest.notes;
      })
      .finally(() => {
        this.hasEnded = true;
        ended++;
      }));
  }
}

const needs = new WeakMap<Creation, readonly Digestion[]>();

/** A creation that has been asked about keeps them alive, even if its nodes are copies. */
function digestionsOf(creation: Creation): readonly Digestion[] {
  if (needs.has(creation)) return needs.get(creation)!;
  const keys = digestKeysOf(creation);
  const alive = keys.flatMap((key) => digestions.get(key)?.deref() ?? []);
  if (alive.length === keys.length) needs.set(creation, alive);
  return alive;
}

/** False for a stored creation whose files have changed since. */
export function canDigest(creation: Creation): boolean {
  const keys = new Set(digestionsOf(creation).map(({ key }) => key));
  return digestKeysOf(creation).every((key) => keys.has(key) || heldDigests.has(key));
}

/** Resolves when the creation can be compiled, or refuses with the file and the cause. */
export async function digested(creation: Creation): Promise<void> {
  const unread = fileNodesOf(creation).find((node) => node.unread !== undefined)?.unread;
  if (unread !== undefined) throw new Refusal(unread);
  await Promise.all(digestionsOf(creation).map(({ done }) => done));
}

/** Resolves when each of its files is digested or refused. */
export async function digestionsEnded(creation: Creation): Promise<void> {
  await Promise.allSettled(digestionsOf(creation).map(({ done }) => done));
}

/** Likewise, for every creation. */
export async function filesDigested({ creations }: World): Promise<void> {
  await Promise.all(Object.values(creations).map(digestionsEnded));
}

/** What its files have had to say so far. */
export function notesOf(creation: Creation): string[] {
  return [...new Set(digestionsOf(creation).flatMap(({ notes }) => notes))];
}

const parts = new WeakMap<Creation, { known: number; part: Creation }>();

/**
 * For a question that cannot wait: the creation with those nodes hidden whose files are refused or
 * not yet digested. It starts on them, and gives the same object until one ends.
 */
export function digestedPartOf(creation: Creation): Creation {
  if (fileNodesOf(creation).length === 0) return creation;
  const known = digestionsOf(creation).filter(({ hasEnded }) => hasEnded).length;
  if (parts.get(creation)?.known !== known) {
    void digestionsEnded(creation);
    const part = withFileNodes(creation, (node) =>
      heldDigests.has(node.digest ?? '') ? node : { ...node, hidden: true },
    );
    parts.set(creation, { known, part });
  }
  return parts.get(creation)!.part;
}
