import { boxOf, type Triangles } from '../../assets/meshes/triangles';
import { type Affine, IDENTITY } from '../../geometry/affine';
import type { Box } from '../../geometry/box';
import type { Ray, Span } from '../../geometry/ray';
import { faceOf, type Triangle } from '../../geometry/triangle';
import { cross, dot, ORIGIN, perAxis, scaled, type Vector } from '../../geometry/vector';
import type { Standpoint } from '../trace/stance';
import { toTriangle, TriangleTree } from '../triangle-tree';
import { inSpatialOrder } from './order';

/** As a share of a triangle's sides, so that no ray slips between two that share an edge. */
const OVERLAP = 1e-9;

export interface TriangleHit {
  readonly t: number;
  readonly triangle: number;
  /** On the side from which the ray came. */
  readonly normal: Vector;
}

/** A triangle's corners in the world, from the point in hand. */
const corners = new Float64Array(9);

/** Meets triangles from either side. */
export class RayTree extends TriangleTree {
  firstHit(ray: Ray, span: Span): TriangleHit | undefined {
    let triangle = -1;
    const t = this.eachAlong(ray.origin, ray.direction, span, (each, to) => {
      const met = this.meet(ray, each);
      if (!(met >= span[0] && met <= to)) return to;
      triangle = each;
      return met;
    });
    if (triangle < 0) return undefined;
    const face = faceOf(this.cornersOf(triangle, IDENTITY, ORIGIN));
    return { t, triangle, normal: scaled(face, -Math.sign(dot(face, ray.direction))) };
  }

  /**
   * Triangles are measured in the world, since under an uneven scale the nearest in their own frame
   * is another. Both lengths are squared.
   */
  nearestTo(
    { frame, point, local, weights }: Standpoint,
    limit: number,
  ): { triangle: number; gap: number } | undefined {
    let triangle = -1;
    const gap = this.eachNear(local, weights, limit, (each, least) => {
      this.place(each, frame, point);
      const found = toTriangle(corners, 0, 1, 2, 0, 0, 0);
      if (!(found <= least)) return least;
      triangle = each;
      return found;
    });
    return triangle < 0 ? undefined : { triangle, gap };
  }

  /** As they stand in a frame, and are seen from a point. */
  cornersOf(triangle: number, frame: Affine, from: Vector): Triangle {
    this.place(triangle, frame, from);
    const cornerAt = (at: number): Vector => perAxis((i) => corners[at + i]);
    return [cornerAt(0), cornerAt(3), cornerAt(6)];
  }

  private place(triangle: number, { x, y, z, origin }: Affine, from: Vector): void {
    const { positions: p, indices } = this.mesh;
    for (let corner = 0; corner < 3; corner++) {
      const at = 3 * indices[3 * triangle + corner];
      for (let i = 0; i < 3; i++)
        corners[3 * corner + i] =
          origin[i] - from[i] + x[i] * p[at] + y[i] * p[at + 1] + z[i] * p[at + 2];
    }
  }

  /** How far along the ray, or NaN. */
  private meet({ origin, direction }: Ray, triangle: number): number {
    const { positions: p, indices } = this.mesh;
    const a = 3 * indices[3 * triangle],
      b = 3 * indices[3 * triangle + 1],
      c = 3 * indices[3 * triangle + 2];
    const u: Vector = [p[b] - p[a], p[b + 1] - p[a + 1], p[b + 2] - p[a + 2]];
    const v: Vector = [p[c] - p[a], p[c + 1] - p[a + 1], p[c + 2] - p[a + 2]];
    const ahead: Vector = [p[a] - origin[0], p[a + 1] - origin[1], p[a + 2] - origin[2]];
    const face = cross(u, v);
    const across = cross(direction, ahead);
    const facing = dot(face, direction);
    const s = -dot(v, across) / facing;
    const t = dot(u, across) / facing;
    return s >= -OVERLAP && t >= -OVERLAP && s + t <= 1 + OVERLAP ? dot(face, ahead) / facing : NaN;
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
