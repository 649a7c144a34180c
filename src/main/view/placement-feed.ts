import { align } from '../../shared/document/align';
import type { Placed } from '../../shared/document/placements';
import { toMatrix } from '../../shared/geometry/affine';
import type { PlacementChanges, Placements } from '../../shared/protocol/messages';

/** Past this many changes, and half of all, a view builds its scene afresh more quickly than it patches it. */
const MANY = 4096;

function columnsOf(placed: readonly Placed[]): Placements {
  const numbers = new Map<string, number>();
  const [ids, creations] = [new Uint32Array(placed.length), new Uint32Array(placed.length)];
  const matrices = new Float32Array(16 * placed.length);
  const colors = new Map<number, string>();
  placed.forEach(({ id, entry, toWorld }, i) => {
    if (!numbers.has(entry.creation)) numbers.set(entry.creation, numbers.size);
    ids[i] = id;
    creations[i] = numbers.get(entry.creation)!;
    matrices.set(toMatrix(toWorld), 16 * i);
    if (entry.color !== undefined) colors.set(id, entry.color);
  });
  return { ids, creations, names: [...numbers.keys()], matrices, colors: [...colors] };
}

function looksAlike(a: Placed, b: Placed | undefined): boolean {
  if (a.entry.creation !== b?.entry.creation || a.entry.color !== b.entry.color) return false;
  const other = toMatrix(b.toWorld);
  return toMatrix(a.toWorld).every((value, i) => value === other[i]);
}

/** Tells what one view lacks of the visible placements. */
export class PlacementFeed {
  private sent: readonly Placed[] | undefined;
  private opening: number | undefined;

  /** Gives nothing if the view is up to date. */
  next(placed: readonly Placed[], opening: number): PlacementChanges | undefined {
    const before = opening === this.opening ? this.sent : undefined;
    if (before === placed) return undefined;
    this.sent = placed;
    this.opening = opening;
    const alignment = before && align(before, placed);
    const changes = alignment
      ? Math.max(alignment.added.length, alignment.removed.length)
      : Infinity;
    if (!before || !alignment || changes > Math.max(MANY, placed.length / 2))
      return { set: columnsOf(placed), removed: 'others' };

    const gone = new Map(alignment.removed.map((i) => [before[i].id, before[i]]));
    const added = alignment.added.map((i) => placed[i]);
    const set = added.filter((each) => !looksAlike(each, gone.get(each.id)));
    for (const { id } of added) gone.delete(id);
    if (set.length + gone.size === 0) return undefined;
    return { set: columnsOf(set), removed: Uint32Array.from(gone.keys()) };
  }
}
