/**
 * Distances from points to a mesh. The tree halves the mesh's own order of triangles, which the
 * bake keeps roughly along a Morton curve, so building it sorts nothing.
 */
import type { Box } from '../geometry/box';
import { squared } from '../geometry/portable';
import type { Span } from '../geometry/ray';
import type { Vector } from '../geometry/vector';
import type { Mesh } from './chunk';
import { FlatTree } from './trace/flat-tree';

export const TRIANGLES_IN_LEAF = 4;

/** Takes a triangle's number and the search's limit, and gives the limit from then on. */
type Visit = (triangle: number, limit: number) => number;

const stack = new Int32Array(64);

function toSegment(px: number, py: number, pz: number, x: number, y: number, z: number): number {
  const along = Math.min(Math.max((px * x + py * y + pz * z) / (x * x + y * y + z * z || 1), 0), 1);
  return squared(px - along * x) + squared(py - along * y) + squared(pz - along * z);
}

/** The squared distance from a place to the triangle of three of these points. */
export function toTriangle(
  p: Float32Array | Float64Array,
  first: number,
  second: number,
  third: number,
  px: number,
  py: number,
  pz: number,
): number {
  const a = 3 * first,
    b = 3 * second,
    c = 3 * third;
  const ux = p[b] - p[a],
    uy = p[b + 1] - p[a + 1],
    uz = p[b + 2] - p[a + 2];
  const vx = p[c] - p[a],
    vy = p[c + 1] - p[a + 1],
    vz = p[c + 2] - p[a + 2];
  const x = px - p[a],
    y = py - p[a + 1],
    z = pz - p[a + 2];
  const uu = ux * ux + uy * uy + uz * uz,
    uv = ux * vx + uy * vy + uz * vz,
    vv = vx * vx + vy * vy + vz * vz;
  const pu = x * ux + y * uy + z * uz,
    pv = x * vx + y * vy + z * vz;
  // The point's weights on the two edges, times the squared area.
  const area = uu * vv - uv * uv,
    s = pu * vv - pv * uv,
    t = pv * uu - pu * uv;
  if (s >= 0 && t >= 0 && s + t <= area && area > 1e-12 * uu * vv) {
    return (
      squared(x * (uy * vz - uz * vy) + y * (uz * vx - ux * vz) + z * (ux * vy - uy * vx)) / area
    );
  }
  return Math.min(
    toSegment(x, y, z, ux, uy, uz),
    toSegment(x, y, z, vx, vy, vz),
    toSegment(x - ux, y - uy, z - uz, vx - ux, vy - uy, vz - uz),
  );
}

/** Leaf n holds the triangles from `TRIANGLES_IN_LEAF` times n. */
export class TriangleTree extends FlatTree {
  readonly count: number;
  private lastLeaf: number;
  private x = 0;
  private y = 0;
  private z = 0;

  constructor(protected readonly mesh: Pick<Mesh, 'positions' | 'indices'>) {
    const { positions, indices } = mesh;
    super(Math.ceil(indices.length / 3 / TRIANGLES_IN_LEAF), (leaf, boxes, at) => {
      const end = Math.min(3 * TRIANGLES_IN_LEAF * (leaf + 1), indices.length);
      for (let axis = 0; axis < 3; axis++) {
        let low = Infinity;
        let high = -Infinity;
        for (let i = 3 * TRIANGLES_IN_LEAF * leaf; i < end; i++) {
          const value = positions[3 * indices[i] + axis];
          if (value < low) low = value;
          if (value > high) high = value;
        }
        boxes[at + axis] = low;
        boxes[at + 3 + axis] = high;
      }
    });
    this.count = indices.length / 3;
    this.lastLeaf = this.firstLeaf;
  }

  /** As `eachLeafAlong`, for the triangles of those leaves. */
  eachAlong(
    origin: ArrayLike<number>,
    direction: ArrayLike<number>,
    span: Span,
    visit: Visit,
  ): number {
    return this.eachLeafAlong(origin, direction, span, (leaf, to) => this.eachOf(leaf, to, visit));
  }

  /** As `eachLeafNear`, likewise. */
  eachNear(point: Vector, weights: Vector, limit: number, visit: Visit): number {
    return this.eachLeafNear(point, weights, limit, (leaf, now) => this.eachOf(leaf, now, visit));
  }

  /** At least those that touch a box. */
  trianglesIn(box: Box): number[] {
    const found: number[] = [];
    this.eachLeafIn(box, (leaf) => this.eachOf(leaf, 0, (triangle) => found.push(triangle)));
    return found;
  }

  /**
   * A point is left as soon as one triangle is nearer than `enough`, and so gets any distance up to
   * that. The search starts where the last one ended.
   */
  distanceTo(x: number, y: number, z: number, enough: number): number {
    this.x = x;
    this.y = y;
    this.z = z;
    const limit = enough * enough;
    const near = this.nearest(limit, limit);
    return Math.sqrt(near < limit ? near : this.nearest(Infinity, limit));
  }

  /**
   * Squared, as are the rest. Gives `limit` if nothing is nearer, and stops at `enough`. It climbs
   * from the last leaf, and searches each sibling on the way.
   */
  private nearest(limit: number, enough: number): number {
    let best = limit;
    let depth = 0;
    for (let node = this.lastLeaf; node > 1; node >>= 1) depth++;
    for (let node = this.lastLeaf, at = depth; node > 1; node >>= 1) stack[--at] = node ^ 1;
    stack[depth++] = this.lastLeaf;
    while (depth > 0) {
      const node = stack[--depth];
      if (this.toBox(node) >= best) continue;
      if (node < this.firstLeaf) {
        stack[depth++] = 2 * node + 1;
        stack[depth++] = 2 * node;
        continue;
      }
      const first = 3 * TRIANGLES_IN_LEAF * (node - this.firstLeaf);
      const end = Math.min(first + 3 * TRIANGLES_IN_LEAF, this.mesh.indices.length);
      for (let i = first; i < end; i += 3) {
        const found = this.toTriangle(i);
        if (found >= best) continue;
        this.lastLeaf = node;
        if (found <= enough) return found;
        best = found;
      }
    }
    return best;
  }

  private eachOf(leaf: number, limit: number, visit: Visit): number {
    const end = Math.min(TRIANGLES_IN_LEAF * (leaf + 1), this.count);
    for (let i = TRIANGLES_IN_LEAF * leaf; i < end; i++) limit = visit(i, limit);
    return limit;
  }

  private toBox(node: number): number {
    const { boxes, x, y, z } = this;
    const at = 6 * node;
    const dx = x < boxes[at] ? boxes[at] - x : x > boxes[at + 3] ? x - boxes[at + 3] : 0;
    const dy = y < boxes[at + 1] ? boxes[at + 1] - y : y > boxes[at + 4] ? y - boxes[at + 4] : 0;
    const dz = z < boxes[at + 2] ? boxes[at + 2] - z : z > boxes[at + 5] ? z - boxes[at + 5] : 0;
    return dx * dx + dy * dy + dz * dz;
  }

  private toTriangle(first: number): number {
    const { positions, indices } = this.mesh;
    const { x, y, z } = this;
    return toTriangle(positions, indices[first], indices[first + 1], indices[first + 2], x, y, z);
  }
}
