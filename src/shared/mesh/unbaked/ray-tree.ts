import { type Ray, type Span, spanWithin } from '../../geometry/ray';
import { cross, dot, perAxis, scaled, subtract, type Vector } from '../../geometry/vector';
import { TRIANGLES_IN_LEAF, TriangleTree } from '../triangle-tree';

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
