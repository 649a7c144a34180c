import { boxOf, type Triangles } from '../../assets/meshes/triangles';
import type { Box } from '../../geometry/box';
import { squared } from '../../geometry/portable';
import { type Ray, type Span, spanWithin } from '../../geometry/ray';
import { cross, dot, perAxis, scaled, subtract, type Vector } from '../../geometry/vector';
import { TRIANGLES_IN_LEAF, TriangleTree } from '../triangle-tree';
import { inSpatialOrder } from './order';

/** As a share of a triangle's sides, so that no ray slips between two that share an edge. */
const OVERLAP = 1e-9;

export interface TriangleHit {
  readonly t: number;
  /** On the side from which the ray came. It has no particular length. */
  readonly normal: Vector;
}

/** Meets triangles from either side. */
export class RayTree extends TriangleTree {
  firstHit(ray: Ray, [from, to]: Span): TriangleHit | undefined {
    const { boxes, firstLeaf, mesh } = this;
    let nearest: TriangleHit | undefined;
    for (const open = [1]; open.length > 0;) {
      const node = open.pop()!;
      const [min, max] = [0, 3].map((first) => perAxis((i) => boxes[6 * node + first + i]));
      // A flat box would be missed.
      const room = 1e-6 * Math.max(...[...min, ...max].map(Math.abs));
      const box = { min: perAxis((i) => min[i] - room), max: perAxis((i) => max[i] + room) };
      if (min[0] > max[0] || !spanWithin(ray, box, [from, nearest?.t ?? to])) continue;
      if (node < firstLeaf) {
        open.push(2 * node, 2 * node + 1);
        continue;
      }
      const first = 3 * TRIANGLES_IN_LEAF * (node - firstLeaf);
      const end = Math.min(first + 3 * TRIANGLES_IN_LEAF, mesh.indices.length);
      for (let i = first; i < end; i += 3) {
        const hit = this.meet(ray, i);
        if (hit && hit.t >= from && hit.t <= (nearest?.t ?? to)) nearest = hit;
      }
    }
    return nearest;
  }

  /**
   * Visits every triangle that may be within reach of a point, the nearer ones mostly first.
   * @param visit Takes the numbers of its vertices, and gives the reach from then on.
   */
  eachNear(point: Vector, reach: number, visit: (a: number, b: number, c: number) => number): void {
    const { boxes, firstLeaf } = this;
    const { indices } = this.mesh;
    const gapOf = (node: number): number => {
      let sum = 0;
      for (let i = 0; i < 3; i++)
        sum += squared(
          Math.max(boxes[6 * node + i] - point[i], point[i] - boxes[6 * node + 3 + i], 0),
        );
      return Math.sqrt(sum);
    };
    const descend = (node: number, gap: number): void => {
      if (gap > reach * (1 + OVERLAP)) return;
      if (node < firstLeaf) {
        const [left, right] = [gapOf(2 * node), gapOf(2 * node + 1)];
        const nearer = right < left ? 1 : 0;
        descend(2 * node + nearer, Math.min(left, right));
        return descend(2 * node + 1 - nearer, Math.max(left, right));
      }
      const first = 3 * TRIANGLES_IN_LEAF * (node - firstLeaf);
      const end = Math.min(first + 3 * TRIANGLES_IN_LEAF, indices.length);
      for (let i = first; i < end; i += 3)
        reach = visit(indices[i], indices[i + 1], indices[i + 2]);
    };
    descend(1, gapOf(1));
  }

  private meet({ origin, direction }: Ray, first: number): TriangleHit | undefined {
    const { positions, indices } = this.mesh;
    const [a, b, c] = [0, 1, 2].map((corner) =>
      perAxis((i) => positions[3 * indices[first + corner] + i]),
    );
    const [u, v, ahead] = [subtract(b, a), subtract(c, a), subtract(a, origin)];
    const [face, across] = [cross(u, v), cross(direction, ahead)];
    const facing = dot(face, direction);
    const [s, t] = [-dot(v, across) / facing, dot(u, across) / facing];
    if (!(s >= -OVERLAP && t >= -OVERLAP && s + t <= 1 + OVERLAP)) return undefined;
    return { t: dot(face, ahead) / facing, normal: scaled(face, -Math.sign(facing)) };
  }
}

/** In the file's frame, so that moving a node builds none. */
const trees = new WeakMap<Triangles, RayTree>();
const extents = new WeakMap<Triangles, Box>();

export function rayTreeOf(triangles: Triangles): RayTree {
  if (!trees.has(triangles))
    trees.set(triangles, new RayTree({ ...triangles, indices: inSpatialOrder(triangles) }));
  return trees.get(triangles)!;
}

export function extentOf(triangles: Triangles): Box {
  if (!extents.has(triangles)) extents.set(triangles, boxOf(triangles.positions));
  return extents.get(triangles)!;
}
