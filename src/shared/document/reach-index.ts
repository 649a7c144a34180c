import type { Bounds } from '../field/bounds';
import type { Box } from '../geometry/box';
import type { Alignment } from './align';

type ReachOf = (index: number, level: number) => Bounds;

/**
 * Where each node of a list can matter. The boxes lie side by side, so that a version takes over
 * its predecessor's in a few block copies, and a search of 10,000 takes some tens of microseconds.
 */
export class ReachIndex {
  /** Six for each node: its least corner, then its greatest. */
  private readonly boxes: Float64Array;

  private constructor(
    count: number,
    readonly level: number,
  ) {
    this.boxes = new Float64Array(6 * count);
  }

  static of(count: number, level: number, reachOf: ReachOf): ReachIndex {
    const index = new ReachIndex(count, level);
    for (let i = 0; i < count; i++) index.set(i, reachOf(i, level));
    return index;
  }

  /** The index of a later list. It asks only about the nodes that are new. */
  carried({ from, added }: Alignment, reachOf: ReachOf): ReachIndex {
    const index = new ReachIndex(from.length, this.level);
    for (let start = 0, end = 1; start < from.length; start = end++) {
      if (from[start] < 0) continue;
      while (end < from.length && from[end] === from[end - 1] + 1) end++;
      index.boxes.set(this.boxes.subarray(6 * from[start], 6 * (from[end - 1] + 1)), 6 * start);
    }
    for (const i of added) index.set(i, reachOf(i, this.level));
    return index;
  }

  overlapping({ min, max }: Box): number[] {
    const { boxes } = this;
    const found: number[] = [];
    for (let at = 0; at < boxes.length; at += 6) {
      let axis = 0;
      while (axis < 3 && boxes[at + axis] <= max[axis] && boxes[at + 3 + axis] >= min[axis]) axis++;
      if (axis === 3) found.push(at / 6);
    }
    return found;
  }

  private set(i: number, bounds: Bounds): void {
    if (bounds.state === 'bounded')
      return this.boxes.set([...bounds.box.min, ...bounds.box.max], 6 * i);
    const least = bounds.state === 'empty' ? Infinity : -Infinity;
    this.boxes.fill(least, 6 * i, 6 * i + 3).fill(-least, 6 * i + 3, 6 * i + 6);
  }
}
