import type { Box } from '../../geometry/box';

/** In metres. */
const CELL = 2;

/** A box over more cells than this is not listed by cell. */
const MOST_CELLS = 64;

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

/**
 * Finds boxes by the columns that they stand in. It is cheap enough to fill at every tick, and keeps
 * no box: an engine that sees such objects last makes all later ones in its old generation.
 */
export class Grid<T> {
  private readonly items: T[] = [];
  /** Six for each item: its least corner, then its greatest. */
  private readonly boxes: number[] = [];
  /** For each item, the last search that met it. */
  private readonly met: number[] = [];
  /** These hold the items' indices. */
  private readonly large: number[] = [];
  private readonly cells = new Map<number, number[]>();
  private searches = 0;

  add(item: T, box: Box): void {
    const { min, max } = box;
    const index = this.items.push(item) - 1;
    this.boxes.push(min[0], min[1], min[2], max[0], max[1], max[2]);
    this.met.push(0);
    const keys = cellsOf(box);
    if (!keys) this.large.push(index);
    for (const key of keys ?? [])
      if (!this.cells.get(key)?.push(index)) this.cells.set(key, [index]);
  }

  /** In the order in which they were added. */
  meeting(box: Box): T[] {
    const { items } = this;
    if (items.length === 0) return [];
    const keys = cellsOf(box);
    if (!keys) return items.filter((_, index) => this.meets(index, box));
    const found: number[] = [];
    this.searches++;
    this.sift(this.large, box, found);
    for (const key of keys) this.sift(this.cells.get(key) ?? [], box, found);
    return found.map((index) => items[index]);
  }

  /** Keeps `found` in order. It is short, and `sort` would allocate more than all the rest. */
  private sift(indices: readonly number[], box: Box, found: number[]): void {
    for (const index of indices) {
      if (this.met[index] === this.searches) continue;
      this.met[index] = this.searches;
      if (!this.meets(index, box)) continue;
      let at = found.length;
      for (; at > 0 && found[at - 1] > index; at--) found[at] = found[at - 1];
      found[at] = index;
    }
  }

  private meets(index: number, { min, max }: Box): boolean {
    const { boxes } = this;
    for (let axis = 0, at = 6 * index; axis < 3; axis++, at++)
      if (boxes[at] > max[axis] || boxes[at + 3] < min[axis]) return false;
    return true;
  }
}
