/** Finds the triangles that another triangle may meet. */
import { TriangleTree, TRIANGLES_IN_LEAF } from '../triangle-tree';
import type { Surface } from './surface';

export class MeetingTree extends TriangleTree {
  private readonly open = new Int32Array(256);

  /** Each pair of triangles whose boxes touch, once. */
  eachPair(visit: (a: number, b: number) => void): void {
    const { open, boxes, firstLeaf, count } = this;
    const own = boxesOfTriangles(this.mesh);
    open[0] = open[1] = 1;
    for (let depth = 2; depth > 0;) {
      const b = open[--depth];
      const a = open[--depth];
      if (!touch(boxes, 6 * a, 6 * b)) continue;
      if (a < firstLeaf) {
        // Both are always at one depth.
        for (let pair = 0; pair < 4; pair++) {
          if (a === b && pair === 2) continue;
          open[depth++] = 2 * a + (pair >> 1);
          open[depth++] = 2 * b + (pair & 1);
        }
        continue;
      }
      const firstA = TRIANGLES_IN_LEAF * (a - firstLeaf);
      const firstB = TRIANGLES_IN_LEAF * (b - firstLeaf);
      const endB = Math.min(firstB + TRIANGLES_IN_LEAF, count);
      for (let i = firstA; i < firstA + TRIANGLES_IN_LEAF; i++)
        for (let j = Math.max(firstB, i + 1); j < endB; j++)
          if (touch(own, 6 * i, 6 * j)) visit(i, j);
    }
  }
}

function boxesOfTriangles({ positions, indices }: Surface): Float32Array {
  const boxes = new Float32Array(2 * indices.length);
  for (let at = 0; at < indices.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const a = positions[3 * indices[at] + axis];
      const b = positions[3 * indices[at + 1] + axis];
      const c = positions[3 * indices[at + 2] + axis];
      boxes[2 * at + axis] = Math.min(a, b, c);
      boxes[2 * at + 3 + axis] = Math.max(a, b, c);
    }
  }
  return boxes;
}

function touch(boxes: Float32Array, a: number, b: number): boolean {
  return (
    boxes[a] <= boxes[b + 3] &&
    boxes[b] <= boxes[a + 3] &&
    boxes[a + 1] <= boxes[b + 4] &&
    boxes[b + 1] <= boxes[a + 4] &&
    boxes[a + 2] <= boxes[b + 5] &&
    boxes[b + 2] <= boxes[a + 5]
  );
}
