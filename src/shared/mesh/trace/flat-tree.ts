/**
 * A complete binary tree of boxes in one array, with no links: node 1 is the root, and node n has
 * the children 2n and 2n + 1. A shader can walk the same bytes.
 */
import type { Box } from '../../geometry/box';
import type { Span } from '../../geometry/ray';
import { perAxis, type Vector } from '../../geometry/vector';

/** As a share of the way along a ray, so that rounding lets none slip past a flat box. */
const SLACK = 1e-9;

/** The least power of two that is no less. */
export function leavesFor(count: number): number {
  return count > 1 ? 2 * (1 << (31 - Math.clz32(count - 1))) : 1;
}

interface Line {
  readonly origin: ArrayLike<number>;
  /** One over each part of its direction. */
  readonly rates: readonly number[];
  readonly from: number;
}

function entryOf(boxes: Float32Array, at: number, { origin, rates, from }: Line): number {
  let near = from;
  let far = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    const rate = rates[axis];
    const back = rate < 0 ? 3 : 0;
    // A NaN, from a ray that lies in a face of the box, changes neither.
    const enters = (boxes[at + back + axis] - origin[axis]) * rate;
    const leaves = (boxes[at + 3 - back + axis] - origin[axis]) * rate;
    if (enters > near) near = enters;
    if (leaves < far) far = leaves;
  }
  near -= SLACK * Math.abs(near);
  return near <= far ? near : NaN;
}

function gapOf(
  boxes: Float32Array,
  at: number,
  { point, weights }: Record<'point' | 'weights', Vector>,
): number {
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) {
    const below = boxes[at + axis] - point[axis];
    const above = point[axis] - boxes[at + 3 + axis];
    const gap = below > 0 ? below : above > 0 ? above : 0;
    sum += weights[axis] * gap * gap;
  }
  return sum < Infinity ? sum * (1 - SLACK) : NaN;
}

export class FlatTree {
  /** The node of leaf 0. */
  readonly firstLeaf: number;
  /** Six for each node: its least corner, then its greatest. An empty one reaches from +∞ to -∞. */
  readonly boxes: Float32Array;

  /** @param fill Writes a leaf's six numbers. */
  constructor(count: number, fill: (leaf: number, boxes: Float32Array, at: number) => void) {
    const firstLeaf = (this.firstLeaf = leavesFor(count));
    const boxes = (this.boxes = new Float32Array(12 * firstLeaf));
    for (let leaf = 0, at = 6 * firstLeaf; leaf < firstLeaf; leaf++, at += 6) {
      if (leaf < count) fill(leaf, boxes, at);
      else for (let i = 0; i < 6; i++) boxes[at + i] = i < 3 ? Infinity : -Infinity;
    }
    for (let node = firstLeaf - 1; node > 0; node--) {
      for (let axis = 0; axis < 3; axis++) {
        const child = 12 * node + axis;
        boxes[6 * node + axis] = Math.min(boxes[child], boxes[child + 6]);
        boxes[6 * node + 3 + axis] = Math.max(boxes[child + 3], boxes[child + 9]);
      }
    }
  }

  get bounds(): Box {
    return { min: perAxis((i) => this.boxes[6 + i]), max: perAxis((i) => this.boxes[9 + i]) };
  }

  /**
   * The leaves that a ray passes, the nearer of two children first.
   * @param visit Takes the span's end, and gives its end from then on. So does the walk.
   */
  eachLeafAlong(
    origin: ArrayLike<number>,
    direction: ArrayLike<number>,
    [from, to]: Span,
    visit: (leaf: number, to: number) => number,
  ): number {
    const line = { origin, rates: [1 / direction[0], 1 / direction[1], 1 / direction[2]], from };
    return this.descend(1, entryOf(this.boxes, 6, line), entryOf, line, to, visit);
  }

  /**
   * The leaves within a squared distance of a point, the nearer of two children first.
   * @param weights What a squared length along each axis counts for.
   * @param visit Takes the limit, and gives the limit from then on. So does the walk.
   */
  eachLeafNear(
    point: Vector,
    weights: Vector,
    limit: number,
    visit: (leaf: number, limit: number) => number,
  ): number {
    const centre = { point, weights };
    return this.descend(1, gapOf(this.boxes, 6, centre), gapOf, centre, limit, visit);
  }

  /** The leaves that touch a box, in their order. */
  eachLeafIn({ min, max }: Box, visit: (leaf: number) => void): void {
    const { boxes, firstLeaf } = this;
    const descend = (node: number): void => {
      for (let axis = 0, at = 6 * node; axis < 3; axis++, at++)
        if (boxes[at] > max[axis] || boxes[at + 3] < min[axis]) return;
      if (node >= firstLeaf) return visit(node - firstLeaf);
      descend(2 * node);
      descend(2 * node + 1);
    };
    descend(1);
  }

  /** @param measure Gives no more than anything in a box does, or NaN for a box that is missed. */
  private descend<Query>(
    node: number,
    own: number,
    measure: (boxes: Float32Array, at: number, query: Query) => number,
    query: Query,
    limit: number,
    visit: (leaf: number, limit: number) => number,
  ): number {
    if (!(own <= limit)) return limit;
    if (node >= this.firstLeaf) return visit(node - this.firstLeaf, limit);
    const left = measure(this.boxes, 12 * node, query);
    const right = measure(this.boxes, 12 * node + 6, query);
    const turn = right < left ? 1 : 0;
    limit = this.descend(2 * node + turn, turn ? right : left, measure, query, limit, visit);
    return this.descend(2 * node + 1 - turn, turn ? left : right, measure, query, limit, visit);
  }
}
