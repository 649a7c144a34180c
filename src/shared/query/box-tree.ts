/** A hierarchy of boxes whose items come, go and move. It finds at least those that a point or a ray meets. */
import { type Box, enclosing, grown, sizeOf } from '../geometry/box';
import { type Ray, type Span, spanWithin } from '../geometry/ray';
import type { Vector } from '../geometry/vector';

class Node<T> {
  parent: Node<T> | undefined;

  /** A leaf has an item, and any other node two children. */
  constructor(
    public box: Box,
    public item: T | undefined,
    readonly children: Node<T>[] = [],
  ) {
    for (const child of children) child.parent = this;
  }
}

function girthOf(box: Box): number {
  const [x, y, z] = sizeOf(box);
  return x + y + z;
}

function holds({ min, max }: Box, point: Vector): boolean {
  return (
    point[0] >= min[0] &&
    point[0] <= max[0] &&
    point[2] >= min[2] &&
    point[2] <= max[2] &&
    point[1] >= min[1] &&
    point[1] <= max[1]
  );
}

function pairOf<T>(a: Node<T>, b: Node<T>): Node<T> {
  return new Node<T>(enclosing(a.box, b.box), undefined, [a, b]);
}

/** Halves the leaves along the axis on which their centres spread the most. */
function built<T>(leaves: Node<T>[]): Node<T> {
  if (leaves.length === 1) return leaves[0];
  const placeOf = ({ box }: Node<T>, axis: number): number => box.min[axis] + box.max[axis];
  const spreads = [0, 1, 2].map((axis) => {
    let [least, most] = [Infinity, -Infinity];
    for (const leaf of leaves) {
      least = Math.min(least, placeOf(leaf, axis));
      most = Math.max(most, placeOf(leaf, axis));
    }
    return most - least;
  });
  const axis = spreads.indexOf(Math.max(...spreads));
  leaves.sort((a, b) => placeOf(a, axis) - placeOf(b, axis));
  const half = leaves.length >> 1;
  return pairOf(built(leaves.slice(0, half)), built(leaves.slice(half)));
}

/** An item that would lie deeper has the tree built again. */
const DEEPEST = 40;

export class BoxTree<T> {
  private readonly leaves = new Map<T, Node<T>>();
  /** Missing while it is to be built. */
  private root: Node<T> | undefined;

  /** @param room An item that has moved gets a box that is this much larger, so that most moves change nothing. */
  constructor(private readonly room: number) {}

  add(item: T, box: Box): void {
    const leaf = new Node(box, item);
    this.leaves.set(item, leaf);
    if (!this.root) return;
    const growthOf = (node: Node<T>): number =>
      girthOf(enclosing(node.box, box)) - girthOf(node.box);
    let [beside, depth] = [this.root, 0];
    for (; beside.children.length > 0; depth++) {
      const [a, b] = beside.children;
      beside = growthOf(b) < growthOf(a) ? b : a;
    }
    if (depth > DEEPEST) this.root = undefined;
    else this.put(beside.parent, beside, pairOf(beside, leaf));
  }

  delete(item: T): void {
    const leaf = this.leaves.get(item);
    if (!leaf) return;
    this.leaves.delete(item);
    const { parent } = leaf;
    if (!this.root || !parent) this.root = undefined;
    else this.put(parent.parent, parent, parent.children[parent.children[0] === leaf ? 1 : 0]);
  }

  /** Of an item that has moved or changed. */
  replace(earlier: T, item: T, box: Box): void {
    const leaf = this.leaves.get(earlier);
    if (leaf && holds(leaf.box, box.min) && holds(leaf.box, box.max)) {
      this.leaves.delete(earlier);
      this.leaves.set((leaf.item = item), leaf);
    } else {
      this.delete(earlier);
      this.add(item, grown(box, this.room));
    }
  }

  at(point: Vector): T[] {
    return this.meeting((box) => holds(box, point));
  }

  along(ray: Ray, span: Span): T[] {
    return this.meeting((box) => spanWithin(ray, box, span) !== undefined);
  }

  private meeting(meets: (box: Box) => boolean): T[] {
    const found: T[] = [];
    if (this.leaves.size === 0) return found;
    if (!this.root) (this.root = built([...this.leaves.values()])).parent = undefined;
    for (const open = [this.root]; open.length > 0;) {
      const { box, item, children } = open.pop()!;
      if (!meets(box)) continue;
      if (item === undefined) open.push(children[0], children[1]);
      else found.push(item);
    }
    return found;
  }

  private put(parent: Node<T> | undefined, earlier: Node<T>, node: Node<T>): void {
    node.parent = parent;
    if (parent) parent.children[parent.children.indexOf(earlier)] = node;
    else this.root = node;
    for (let above = parent; above; above = above.parent)
      above.box = enclosing(above.children[0].box, above.children[1].box);
  }
}
