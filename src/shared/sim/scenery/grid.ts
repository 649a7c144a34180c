import type { Box } from '../../geometry/box';

/** In metres. */
const CELL = 2;

/** A box over more cells than this is not listed by cell. */
const MOST_CELLS = 64;

interface Entry<T> {
  readonly item: T;
  readonly box: Box;
  readonly order: number;
  /** The last search that met it. */
  search: number;
}

function meet({ min, max }: Box, other: Box): boolean {
  return (
    min[0] <= other.max[0] &&
    other.min[0] <= max[0] &&
    min[2] <= other.max[2] &&
    other.min[2] <= max[2] &&
    min[1] <= other.max[1] &&
    other.min[1] <= max[1]
  );
}

/** Far cells share keys, which costs only time. Nothing for a large box. */
function cellsOf({ min, max }: Box): number[] | undefined {
  const [left, right] = [Math.floor(min[0] / CELL), Math.floor(max[0] / CELL)];
  const [near, far] = [Math.floor(min[2] / CELL), Math.floor(max[2] / CELL)];
  if ((right - left + 1) * (far - near + 1) > MOST_CELLS) return undefined;
  const keys: number[] = [];
  for (let x = left; x <= right; x++)
    for (let z = near; z <= far; z++) keys.push(((x & 0x7fff) << 15) | (z & 0x7fff));
  return keys;
}

/** Finds boxes by the columns that they stand in. It is cheap enough to fill at every tick. */
export class Grid<T> {
  private readonly all: Entry<T>[] = [];
  private readonly large: Entry<T>[] = [];
  private readonly cells = new Map<number, Entry<T>[]>();
  private searches = 0;

  add(item: T, box: Box): void {
    const entry = { item, box, order: this.all.length, search: 0 };
    this.all.push(entry);
    const keys = cellsOf(box);
    if (!keys) this.large.push(entry);
    for (const key of keys ?? [])
      if (!this.cells.get(key)?.push(entry)) this.cells.set(key, [entry]);
  }

  /** In the order in which they were added. */
  meeting(box: Box): T[] {
    if (this.all.length === 0) return [];
    const search = ++this.searches;
    const found: Entry<T>[] = [];
    const sift = (entries: readonly Entry<T>[] = []): void => {
      for (const entry of entries) {
        if (entry.search !== search && meet(entry.box, box)) found.push(entry);
        entry.search = search;
      }
    };
    const keys = cellsOf(box);
    sift(keys ? this.large : this.all);
    for (const key of keys ?? []) sift(this.cells.get(key));
    return found.sort((a, b) => a.order - b.order).map(({ item }) => item);
  }
}
