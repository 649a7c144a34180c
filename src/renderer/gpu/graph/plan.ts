/** Decides which passes run, in what order, and how long each transient lives. It needs no GPU. */
import type { Handle } from './handles';

export interface Declared {
  readonly label: string;
  readonly reads?: readonly Handle[];
  /** A write may be partial, so it keeps what earlier passes wrote. */
  readonly writes?: readonly Handle[];
}

export interface Plan<Pass extends Declared> {
  readonly order: readonly Pass[];
  /** Nothing that outlives the graph depends on these. */
  readonly dropped: readonly Pass[];
  /** For each handle in use, the places in `order` of its first and its last pass. */
  readonly lifetimes: ReadonlyMap<Handle, { first: number; last: number }>;
}

interface Links<Pass> {
  /** Whose results it uses. */
  readonly needs: Set<Pass>;
  /** Who must have read what it overwrites, if they run at all. */
  readonly follows: Set<Pass>;
}

/**
 * A read sees the writes declared before it. If a transient has none yet, the read waits for all
 * of them, so a consumer may be declared ahead of its producer.
 */
function linksOf<Pass extends Declared>(passes: readonly Pass[]): Map<Pass, Links<Pass>> {
  const links = new Map<Pass, Links<Pass>>();
  const lastWriter = new Map<Handle, Pass>();
  const readers = new Map<Handle, Pass[]>();
  const early: [Pass, Handle][] = [];
  for (const pass of passes) {
    const { reads = [], writes = [] } = pass;
    const own: Links<Pass> = { needs: new Set(), follows: new Set() };
    links.set(pass, own);
    for (const handle of reads) {
      const writer = lastWriter.get(handle);
      if (writer) own.needs.add(writer);
      if (!writer && !handle.imported) {
        if (!writes.includes(handle)) early.push([pass, handle]);
      } else if (!readers.get(handle)?.push(pass)) readers.set(handle, [pass]);
    }
    for (const handle of writes) {
      const writer = lastWriter.get(handle);
      if (writer && writer !== pass) own.needs.add(writer);
      for (const reader of readers.get(handle) ?? []) if (reader !== pass) own.follows.add(reader);
      readers.delete(handle);
      lastWriter.set(handle, pass);
    }
  }
  for (const [pass, handle] of early) {
    const writer = lastWriter.get(handle);
    if (!writer) throw new Error(`pass "${pass.label}" reads "${handle.label}", which none writes`);
    links.get(pass)!.needs.add(writer);
  }
  return links;
}

export function plan<Pass extends Declared>(passes: readonly Pass[]): Plan<Pass> {
  const links = linksOf(passes);
  const kept = new Set(passes.filter(({ writes }) => writes?.some((handle) => handle.imported)));
  for (const pass of kept) for (const needed of links.get(pass)!.needs) kept.add(needed);

  const order: Pass[] = [];
  const placed = new Map<Pass, boolean>();
  const place = (pass: Pass): void => {
    if (!kept.has(pass) || placed.get(pass)) return;
    if (placed.has(pass)) throw new Error(`pass "${pass.label}" depends on its own result`);
    placed.set(pass, false);
    links.get(pass)!.needs.forEach(place);
    links.get(pass)!.follows.forEach(place);
    placed.set(pass, true);
    order.push(pass);
  };
  passes.forEach(place);

  const lifetimes = new Map<Handle, { first: number; last: number }>();
  order.forEach(({ reads = [], writes = [] }, i) => {
    for (const handle of reads.concat(writes)) {
      const known = lifetimes.get(handle);
      if (known) known.last = i;
      else lifetimes.set(handle, { first: i, last: i });
    }
  });
  return { order, dropped: passes.filter((pass) => !kept.has(pass)), lifetimes };
}
