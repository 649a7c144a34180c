/** How a list came from an earlier one. Items match by identity, each at most once. */
export interface Alignment {
  /** For each item, its index in the earlier list, or -1. */
  readonly from: Int32Array;
  /** Indices in the later list. */
  readonly added: readonly number[];
  /** Indices in the earlier list. */
  readonly removed: readonly number[];
}

/** One comparison for each item that kept its distance from either end; only the rest are hashed. */
export function align(before: readonly unknown[], after: readonly unknown[]): Alignment {
  const from = new Int32Array(after.length);
  let [beforeEnd, afterEnd] = [before.length, after.length];
  while (beforeEnd > 0 && afterEnd > 0 && before[beforeEnd - 1] === after[afterEnd - 1])
    from[--afterEnd] = --beforeEnd;

  const unmatched = new Map<unknown, number>();
  const displaced: number[] = [];
  for (let i = 0; i < Math.max(beforeEnd, afterEnd); i++) {
    if (i < beforeEnd && i < afterEnd && before[i] === after[i]) {
      from[i] = i;
      continue;
    }
    if (i < beforeEnd) unmatched.set(before[i], i);
    if (i < afterEnd) displaced.push(i);
  }
  for (const i of displaced) {
    from[i] = unmatched.get(after[i]) ?? -1;
    unmatched.delete(after[i]);
  }
  return { from, added: displaced.filter((i) => from[i] < 0), removed: [...unmatched.values()] };
}

/** The list that goes with the later one as `earlier` went with the earlier one. */
export function carried<T>(
  earlier: readonly T[],
  { from }: Alignment,
  make: (index: number) => T,
): T[] {
  const items = new Array<T>(from.length);
  for (let i = 0; i < from.length; i++) items[i] = from[i] < 0 ? make(i) : earlier[from[i]];
  return items;
}
