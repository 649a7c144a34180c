/** A flat tree with one boxed item in each leaf: a solid's chunks, or a world's placed solids. */
import type { Box } from '../../geometry/box';
import type { Work } from '../../work';
import { FlatTree, leavesFor } from './flat-tree';

/** As a share of a coordinate: more than float32 can round it inward. */
const OUTWARD = 1 / 2 ** 22;

/** So many items are sorted between two pauses. */
const BATCH = 8192;

/** Moves the items so that none before `middle` has a greater key than any from there on. */
function halve(order: Uint32Array, keys: Float64Array, middle: number): void {
  for (let low = 0, high = order.length - 1; low < high;) {
    const pivot = keys[order[(low + high) >> 1]];
    let i = low;
    let j = high;
    while (i <= j) {
      while (keys[order[i]] < pivot) i++;
      while (keys[order[j]] > pivot) j--;
      if (i > j) break;
      const moved = order[i];
      order[i++] = order[j];
      order[j--] = moved;
    }
    if (middle <= j) high = j;
    else if (middle >= i) low = i;
    else return;
  }
}

function widestOf(order: Uint32Array, centres: readonly Float64Array[]): Float64Array {
  const spreads = centres.map((keys) => {
    let least = Infinity;
    let most = -Infinity;
    for (let i = 0; i < order.length; i++) {
      least = Math.min(least, keys[order[i]]);
      most = Math.max(most, keys[order[i]]);
    }
    return most - least;
  });
  return centres[spreads.indexOf(Math.max(...spreads))];
}

export function orderOf(boxes: readonly Box[]): Work<Uint32Array> {
  return orderOfCentres(
    [0, 1, 2].map((axis) =>
      new Float64Array(boxes.length).map((_, i) => boxes[i].min[axis] + boxes[i].max[axis]),
    ),
  );
}

/**
 * Each node's items are halved along the axis on which their centres spread the most.
 * @param centres For each axis.
 */
export function* orderOfCentres(centres: readonly Float64Array[]): Work<Uint32Array> {
  const order = new Uint32Array(centres[0].length).map((_, i) => i);
  for (let size = leavesFor(order.length), sorted = 0; size > 2; size /= 2) {
    for (let first = 0; first + size / 2 < order.length; first += size) {
      const own = order.subarray(first, first + size);
      halve(own, widestOf(own, centres), size / 2);
      if ((sorted += size) < BATCH) continue;
      sorted = 0;
      yield;
    }
  }
  return order;
}

export class ItemTree extends FlatTree {
  /** @param order For each leaf, its item's place among `boxes`. */
  constructor(
    boxes: readonly Box[],
    readonly order: Uint32Array,
  ) {
    super(order.length, (leaf, nodes, at) => {
      const { min, max } = boxes[order[leaf]];
      for (let i = 0; i < 3; i++) {
        nodes[at + i] = min[i] - OUTWARD * Math.abs(min[i]);
        nodes[at + 3 + i] = max[i] + OUTWARD * Math.abs(max[i]);
      }
    });
  }
}
