/**
 * A hierarchy of boxes whose items come, go and move. It finds at least those that a point or a ray
 * meets. Its nodes lie in flat arrays, since a search waits mostly for memory.
 */
import type { Ball } from '../field/definition';
import { type Box, grown } from '../geometry/box';
import { squared } from '../geometry/portable';
import type { Ray } from '../geometry/ray';
import { clamp, magnitude, type Vector } from '../geometry/vector';

const NONE = -1;
/**
 * A node's words of 32 bits: its least corner and its greatest, a leaf's ball, and any other node's
 * children. Boxes and balls are rounded outward.
 */
const [CENTRE, RADIUS, FIRST, SECOND, WORDS] = [6, 9, 10, 11, 12];

/** As a share: more than a float32 is rounded by. */
const ROUNDING = 2e-7;

/** An item that would lie deeper has the tree built again. */
const DEEPEST = 40;

function numbersOf(ball: Ball | undefined): number[] {
  if (!ball) return [0, 0, 0, Infinity];
  const { centre, radius } = ball;
  return [...centre, radius + ROUNDING * (magnitude(centre) + Math.abs(radius))];
}

function cornersOf({ min, max }: Box): number[] {
  return [
    ...min.map((low) => low - ROUNDING * Math.abs(low)),
    ...max.map((high) => high + ROUNDING * Math.abs(high)),
  ];
}

export class BoxTree<T> {
  private boxes = new Float32Array(WORDS);
  /** The same memory. */
  private links = new Int32Array(this.boxes.buffer);
  private readonly parents: number[] = [];
  private readonly items: (T | undefined)[] = [];
  private readonly unused: number[] = [];
  private readonly leaves = new Map<T, number>();
  /** There is none while the tree is to be built. */
  private root = NONE;
  private readonly open = new Int32Array(2 * DEEPEST + 32);

  /** @param room An item that has moved gets a box that is this much larger, so that most moves change nothing. */
  constructor(private readonly room: number) {}

  /** @param ball Nearer than its distance, no search wants the item. */
  add(item: T, box: Box, ball?: Ball): void {
    const leaf = this.leafOf(item, [...cornersOf(box), ...numbersOf(ball)]);
    if (this.root === NONE) return;
    let [beside, depth] = [this.root, 0];
    for (; this.items[beside] === undefined; depth++) {
      const [a, b] = this.childrenOf(beside);
      beside = this.growthOf(b, leaf) < this.growthOf(a, leaf) ? b : a;
    }
    if (depth > DEEPEST) this.root = NONE;
    else this.put(this.parents[beside], beside, this.pairOf(beside, leaf));
  }

  delete(item: T): void {
    const leaf = this.leaves.get(item);
    if (leaf === undefined) return;
    this.leaves.delete(item);
    this.items[leaf] = undefined;
    this.unused.push(leaf);
    const parent = this.parents[leaf];
    if (parent === NONE) this.root = NONE;
    if (this.root === NONE) return;
    const sibling = this.childrenOf(parent).find((child) => child !== leaf)!;
    this.put(this.parents[parent], parent, sibling);
    this.unused.push(parent);
  }

  /** Of an item that has moved or changed. */
  replace(earlier: T, item: T, box: Box, ball?: Ball): void {
    const leaf = this.leaves.get(earlier);
    if (leaf !== undefined && this.holds(leaf, box.min) && this.holds(leaf, box.max)) {
      this.leaves.delete(earlier);
      this.leaves.set((this.items[leaf] = item), leaf);
      this.boxes.set(numbersOf(ball), WORDS * leaf + CENTRE);
    } else {
      this.delete(earlier);
      this.add(item, grown(box, this.room), ball);
    }
  }

  /** Those whose box holds the point, and whose ball is within reach of it. */
  at(point: Vector, reach: number): T[] {
    return this.meeting((node) => {
      if (!this.holds(node, point)) return false;
      if (this.links[WORDS * node + FIRST] !== NONE) return true;
      let square = 0;
      for (let axis = 0; axis < 3; axis++)
        square += squared(point[axis] - this.boxes[WORDS * node + CENTRE + axis]);
      return Math.sqrt(square) <= this.boxes[WORDS * node + RADIUS] + reach;
    });
  }

  /** Those whose box the ray meets, and whose ball is within reach of it. Its direction has unit length. */
  along(ray: Ray, length: number, reach: number): T[] {
    const { origin, direction } = ray;
    return this.meeting((node) => {
      let [from, to] = [0, length];
      for (let axis = 0; axis < 3 && from <= to; axis++) {
        const low = this.boxes[WORDS * node + axis] - origin[axis];
        const high = this.boxes[WORDS * node + 3 + axis] - origin[axis];
        const pace = direction[axis];
        if (pace === 0 && (low > 0 || high < 0)) return false;
        if (pace === 0) continue;
        from = Math.max(from, (pace > 0 ? low : high) / pace);
        to = Math.min(to, (pace > 0 ? high : low) / pace);
      }
      if (from > to) return false;
      return this.links[WORDS * node + FIRST] !== NONE || this.passes(node, ray, length, reach);
    });
  }

  private passes(leaf: number, { origin, direction }: Ray, length: number, reach: number): boolean {
    const { boxes } = this;
    const x = boxes[WORDS * leaf + CENTRE] - origin[0];
    const y = boxes[WORDS * leaf + CENTRE + 1] - origin[1];
    const z = boxes[WORDS * leaf + CENTRE + 2] - origin[2];
    const t = clamp(x * direction[0] + y * direction[1] + z * direction[2], 0, length);
    const square =
      squared(x - t * direction[0]) + squared(y - t * direction[1]) + squared(z - t * direction[2]);
    return Math.sqrt(square) <= boxes[WORDS * leaf + RADIUS] + reach;
  }

  private holds(node: number, point: Vector): boolean {
    const { boxes } = this;
    for (let axis = 0; axis < 3; axis++)
      if (point[axis] < boxes[WORDS * node + axis] || point[axis] > boxes[WORDS * node + 3 + axis])
        return false;
    return true;
  }

  private meeting(meets: (node: number) => boolean): T[] {
    const found: T[] = [];
    if (this.leaves.size === 0) return found;
    if (this.root === NONE) this.rebuild();
    const { open, links } = this;
    open[0] = this.root;
    for (let count = 1; count > 0;) {
      const node = open[--count];
      if (!meets(node)) continue;
      if (links[WORDS * node + FIRST] === NONE) {
        found.push(this.items[node]!);
      } else {
        open[count++] = links[WORDS * node + FIRST];
        open[count++] = links[WORDS * node + SECOND];
      }
    }
    return found;
  }

  /** Numbers the nodes afresh, so that neighbours in space are neighbours in memory. */
  private rebuild(): void {
    const [boxes, leaves] = [this.boxes.slice(), [...this.leaves]];
    this.items.length = this.unused.length = 0;
    const placeOf = (leaf: number, axis: number): number =>
      boxes[WORDS * leaf + axis] + boxes[WORDS * leaf + 3 + axis];
    // Halves them along the axis on which their centres spread the most.
    const built = (some: [T, number][]): number => {
      if (some.length === 1) {
        const [item, leaf] = some[0];
        return this.leafOf(item, boxes.subarray(WORDS * leaf, WORDS * leaf + FIRST));
      }
      const spreads = [0, 1, 2].map((axis) => {
        let [least, most] = [Infinity, -Infinity];
        for (const [, leaf] of some) {
          least = Math.min(least, placeOf(leaf, axis));
          most = Math.max(most, placeOf(leaf, axis));
        }
        return most - least;
      });
      const axis = spreads.indexOf(Math.max(...spreads));
      some.sort((a, b) => placeOf(a[1], axis) - placeOf(b[1], axis));
      const half = some.length >> 1;
      return this.pairOf(built(some.slice(0, half)), built(some.slice(half)));
    };
    this.root = built(leaves);
  }

  private childrenOf(node: number): number[] {
    return [this.links[WORDS * node + FIRST], this.links[WORDS * node + SECOND]];
  }

  /** How much longer the sides of a node's box would be, with another in it. */
  private growthOf(node: number, other: number): number {
    const { boxes } = this;
    let growth = 0;
    for (let i = 0; i < 6; i++)
      growth += Math.max(
        (boxes[WORDS * node + i] - boxes[WORDS * other + i]) * (i < 3 ? 1 : -1),
        0,
      );
    return growth;
  }

  private nodeOf(item: T | undefined, first: number, second: number): number {
    const node = this.unused.pop() ?? this.items.length;
    if (WORDS * node === this.links.length) {
      const { links } = this;
      (this.links = new Int32Array(2 * links.length)).set(links);
      this.boxes = new Float32Array(this.links.buffer);
    }
    this.items[node] = item;
    this.parents[node] = NONE;
    this.links.set([first, second], WORDS * node + FIRST);
    return node;
  }

  private leafOf(item: T, numbers: ArrayLike<number>): number {
    const leaf = this.nodeOf(item, NONE, NONE);
    this.boxes.set(numbers, WORDS * leaf);
    this.leaves.set(item, leaf);
    return leaf;
  }

  private pairOf(a: number, b: number): number {
    const pair = this.nodeOf(undefined, a, b);
    this.parents[a] = this.parents[b] = pair;
    this.fit(pair);
    return pair;
  }

  private fit(node: number): void {
    const { boxes } = this;
    const [a, b] = this.childrenOf(node);
    for (let i = 0; i < 6; i++)
      boxes[WORDS * node + i] = (i < 3 ? Math.min : Math.max)(
        boxes[WORDS * a + i],
        boxes[WORDS * b + i],
      );
  }

  private put(parent: number, earlier: number, node: number): void {
    const { links, parents } = this;
    parents[node] = parent;
    if (parent === NONE) this.root = node;
    else links[WORDS * parent + FIRST + this.childrenOf(parent).indexOf(earlier)] = node;
    for (let above = parent; above !== NONE; above = parents[above]) this.fit(above);
  }
}
