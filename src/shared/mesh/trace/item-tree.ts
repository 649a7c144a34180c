/** A flat tree with one boxed item in each leaf: a solid's chunks, or a world's placed solids. */
import type { Box } from '../../geometry/box';
import { halve } from '../../geometry/halving';
import type { Work } from '../../work';
import { FlatTree, leavesFor } from './flat-tree';

/** As a share of a coordinate: more than float32 can round it inward. */
const OUTWARD = 1 / 2 ** 22;

/** So many items are sorted between two pauses. */
const BATCH = 8192;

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
      halve(order.subarray(first, first + size), centres, size / 2);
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
