/** Triangles that pass through each other. Two that share an edge can only fold, which is a flip. */
import type { Vector } from '../../geometry/vector';
import type { MeetingTree } from './meeting-tree';
import type { Planes } from './planes';

/** @param depth In metres: an edge must reach this far on both sides of a triangle, to rule out rounding. */
export function findCrossings(
  planes: Planes,
  tree: MeetingTree,
  depth: number,
  found: (a: number, b: number, point: Vector) => void,
): void {
  const { positions: p, indices } = planes.surface;
  const heights = new Float64Array(3);

  /** Whether `a` has corners on both sides of the plane of `b`. */
  function straddles(a: number, b: number): boolean {
    for (let corner = 0; corner < 3; corner++) {
      const at = 3 * indices[3 * a + corner];
      heights[corner] = planes.height(b, p[at], p[at + 1], p[at + 2]);
    }
    return (
      (heights[0] > depth || heights[1] > depth || heights[2] > depth) &&
      (heights[0] < -depth || heights[1] < -depth || heights[2] < -depth)
    );
  }

  /** After `straddles`. */
  function pierces(a: number, b: number): boolean {
    for (let corner = 0; corner < 3; corner++) {
      const next = (corner + 1) % 3;
      const reach = Math.min(Math.abs(heights[corner]), Math.abs(heights[next]));
      if (heights[corner] * heights[next] >= 0 || reach <= depth) continue;
      const share = heights[corner] / (heights[corner] - heights[next]);
      const from = 3 * indices[3 * a + corner];
      const to = 3 * indices[3 * a + next];
      const x = p[from] + share * (p[to] - p[from]);
      const y = p[from + 1] + share * (p[to + 1] - p[from + 1]);
      const z = p[from + 2] + share * (p[to + 2] - p[from + 2]);
      if (!planes.holds(b, x, y, z, 0)) continue;
      found(a, b, [x, y, z]);
      return true;
    }
    return false;
  }

  tree.eachPair((a, b) => {
    if (!straddles(a, b) || pierces(a, b)) return;
    if (straddles(b, a)) pierces(b, a);
  });
}
