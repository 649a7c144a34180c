/**
 * A closed, manifold mesh that stays so while its edges are split and collapsed. Corner `3t + k` of
 * triangle `t` also stands for the edge from it to the next corner.
 */
import type { Vector } from '../../geometry/vector';
import { type Solid, withPoints } from '../join';
import { areaVector } from '../separate';

/** The point of a corner, or the corner of a point, that has been collapsed away. */
export const GONE = -1;

/** Unit normals that differ by less on every axis shade alike. */
const SAME_NORMAL = 2e-4;

export function next(corner: number): number {
  return corner % 3 === 2 ? corner - 2 : corner + 1;
}

export function previous(corner: number): number {
  return corner % 3 === 0 ? corner + 2 : corner - 1;
}

export function triangleOf(corner: number): number {
  return (corner / 3) | 0;
}

/** The array itself if it has this length, and otherwise a longer copy. */
export function withRoom<Items extends Float32Array | Int32Array | Uint16Array>(
  items: Items,
  length: number,
): Items {
  if (length <= items.length) return items;
  const longer = new (items.constructor as new (length: number) => Items)(Math.ceil(1.25 * length));
  longer.set(items);
  return longer;
}

export class Surface {
  /** Three for each point, and for each normal. */
  points: Float32Array<ArrayBuffer>;
  normals: Float32Array<ArrayBuffer>;
  /** For each corner: its point, its normal, and the corner whose edge runs the other way. */
  point: Int32Array;
  normal: Int32Array;
  twin: Int32Array;
  /** For each triangle. */
  materials: Uint16Array;
  /** For each point: one of its corners. */
  cornerAt: Int32Array;

  /** These count the ones that are gone too. */
  pointCount: number;
  cornerCount: number;
  /** That are left. */
  triangles: number;

  private normalCount: number;
  private readonly neighbours: number[] = [];

  /** Its normals have the numbers of the solid's vertices. */
  constructor({ points, normals, indices, pointOf, materials }: Solid) {
    this.points = points.slice();
    this.normals = normals.slice();
    this.pointCount = points.length / 3;
    this.normalCount = pointOf.length;
    this.cornerCount = indices.length;
    this.triangles = indices.length / 3;
    this.normal = new Int32Array(indices);
    this.materials = new Uint16Array(this.triangles);
    const point = (this.point = new Int32Array(indices.length));
    const twin = (this.twin = new Int32Array(indices.length).fill(GONE));
    const last = (this.cornerAt = new Int32Array(this.pointCount).fill(GONE));
    for (let t = 0; t < this.triangles; t++) this.materials[t] = materials[indices[3 * t]];
    for (let c = 0; c < indices.length; c++) point[c] = pointOf[indices[c]];

    // The corners at each point, as a linked list.
    const earlier = new Int32Array(indices.length);
    for (let c = 0; c < indices.length; c++) {
      let other = last[point[next(c)]];
      while (other !== GONE && point[next(other)] !== point[c]) other = earlier[other];
      if (other !== GONE) this.pair(c, other);
      earlier[c] = last[point[c]];
      last[point[c]] = c;
    }
    if (twin.includes(GONE)) throw new Error('the baked mesh is not closed');
  }

  /** The following corner at the same point. */
  around(corner: number): number {
    return this.twin[previous(corner)];
  }

  /** Puts a point's corners in `fan`, in order. Gives their number, or 0 if they do not fit. */
  fanOf(point: number, fan: Int32Array): number {
    const first = this.cornerAt[point];
    let count = 0;
    let corner = first;
    do {
      if (count === fan.length) return 0;
      fan[count++] = corner;
    } while ((corner = this.around(corner)) !== first);
    return count;
  }

  positionOf(point: number): Vector {
    return [this.points[3 * point], this.points[3 * point + 1], this.points[3 * point + 2]];
  }

  squaredDistance(a: number, b: number): number {
    const p = this.points;
    const x = p[3 * a] - p[3 * b];
    const y = p[3 * a + 1] - p[3 * b + 1];
    const z = p[3 * a + 2] - p[3 * b + 2];
    return x * x + y * y + z * z;
  }

  /** Twice the area of a corner's triangle, along its normal, if that corner were at this point. */
  areaOf(corner: number, at: number, out: Float64Array): void {
    areaVector(this.points, at, this.point[next(corner)], this.point[previous(corner)], out);
  }

  sameNormal(a: number, b: number): boolean {
    const n = this.normals;
    return (
      Math.abs(n[3 * a] - n[3 * b]) < SAME_NORMAL &&
      Math.abs(n[3 * a + 1] - n[3 * b + 1]) < SAME_NORMAL &&
      Math.abs(n[3 * a + 2] - n[3 * b + 2]) < SAME_NORMAL
    );
  }

  /** Whether the edge lies between two materials. */
  isBorder(edge: number): boolean {
    return this.materials[triangleOf(edge)] !== this.materials[triangleOf(this.twin[edge])];
  }

  /** Whether the mesh stays manifold: the ends share two neighbours, and are not a tetrahedron's. */
  canCollapse(edge: number): boolean {
    const { point, neighbours } = this;
    const back = this.twin[edge];
    let own = 0;
    for (let c = this.around(edge); c !== edge; c = this.around(c))
      neighbours[own++] = point[next(c)];
    let shared = 0;
    let others = 0;
    for (let c = this.around(back); c !== back; c = this.around(c), others++) {
      const neighbour = point[next(c)];
      for (let i = 0; i < own; i++) if (neighbours[i] === neighbour) shared++;
    }
    return shared === 2 && own + others > 4;
  }

  /** Moves the edge's start onto its end. Its two triangles go. */
  collapse(edge: number): void {
    const { point, twin, cornerAt } = this;
    const back = twin[edge];
    const from = point[edge];
    const to = point[back];
    for (let c = this.around(edge); c !== edge; c = this.around(c)) point[c] = to;
    this.close(edge);
    this.close(back);
    cornerAt[from] = GONE;
    this.triangles -= 2;
  }

  /**
   * Puts a point at this share of an edge, with a normal for each side. The edge and its twin keep
   * their starts and end there. Two new triangles follow the last, and begin there.
   */
  split(edge: number, share: number): void {
    const back = this.twin[edge];
    const middle = this.pointCount++;
    this.points = withRoom(this.points, 3 * this.pointCount);
    this.cornerAt = withRoom(this.cornerAt, this.pointCount);
    const [from, to] = [this.positionOf(this.point[edge]), this.positionOf(this.point[back])];
    for (let i = 0; i < 3; i++) this.points[3 * middle + i] = from[i] + share * (to[i] - from[i]);
    const ahead = (this.cornerAt[middle] = this.halve(edge, middle, share));
    this.pair(edge, this.halve(back, middle, 1 - share));
    this.pair(back, ahead);
  }

  /** Gives its number. The direction may have any length but zero. */
  addNormal(x: number, y: number, z: number): number {
    const size = Math.hypot(x, y, z);
    this.normals = withRoom(this.normals, 3 * this.normalCount + 3);
    this.normals.set([x / size, y / size, z / size], 3 * this.normalCount);
    return this.normalCount++;
  }

  /** @param normal For each corner, in place of its own. */
  toSolid(normal = this.normal): Solid {
    const { point, materials } = this;
    const indices = new Uint32Array(3 * this.triangles);
    const numbers = new Int32Array(this.pointCount).fill(GONE);
    const points = new Float32Array(3 * this.pointCount);
    // The vertices at each point, as a linked list, and a corner of each.
    const last = new Int32Array(this.pointCount).fill(GONE);
    const [earlier, corners] = [new Int32Array(indices.length), new Int32Array(indices.length)];
    let [pointCount, vertexCount, filled] = [0, 0, 0];
    for (let c = 0; c < this.cornerCount; c++) {
      const own = point[c];
      if (own === GONE) continue;
      if (numbers[own] === GONE) {
        for (let i = 0; i < 3; i++) points[3 * pointCount + i] = this.points[3 * own + i];
        numbers[own] = pointCount++;
      }
      let vertex = last[own];
      for (; vertex !== GONE; vertex = earlier[vertex]) {
        const sameMaterial = materials[triangleOf(corners[vertex])] === materials[triangleOf(c)];
        if (sameMaterial && this.sameNormal(normal[corners[vertex]], normal[c])) break;
      }
      if (vertex === GONE) {
        earlier[vertexCount] = last[own];
        corners[vertexCount] = c;
        vertex = last[own] = vertexCount++;
      }
      indices[filled++] = vertex;
    }
    const solid = {
      indices,
      pointOf: new Uint32Array(vertexCount),
      materials: new Uint16Array(vertexCount),
      normals: new Float32Array(3 * vertexCount),
    };
    for (let vertex = 0; vertex < vertexCount; vertex++) {
      const c = corners[vertex];
      solid.pointOf[vertex] = numbers[point[c]];
      solid.materials[vertex] = materials[triangleOf(c)];
      for (let i = 0; i < 3; i++) solid.normals[3 * vertex + i] = this.normals[3 * normal[c] + i];
    }
    return withPoints(solid, points.slice(0, 3 * pointCount));
  }

  private pair(a: number, b: number): void {
    this.twin[a] = b;
    this.twin[b] = a;
  }

  /** Takes away the triangle of a collapsed edge, and joins its two other neighbours. */
  private close(edge: number): void {
    const { point, twin, cornerAt } = this;
    const inward = twin[next(edge)];
    const outward = twin[previous(edge)];
    this.pair(inward, outward);
    cornerAt[point[inward]] = inward;
    cornerAt[point[outward]] = outward;
    point[edge] = point[next(edge)] = point[previous(edge)] = GONE;
  }

  /** Ends the edge at `middle`, and gives the first corner of the triangle that has the rest of it. */
  private halve(edge: number, middle: number, share: number): number {
    const [end, apex, first] = [next(edge), previous(edge), this.cornerCount];
    const length = (this.cornerCount += 3);
    const point = (this.point = withRoom(this.point, length));
    const normal = (this.normal = withRoom(this.normal, length));
    this.twin = withRoom(this.twin, length);
    this.materials = withRoom(this.materials, length / 3);
    this.materials[first / 3] = this.materials[triangleOf(edge)];
    this.triangles++;

    const [x, y, z] = [0, 1, 2].map(
      (i) =>
        (1 - share) * this.normals[3 * normal[edge] + i] +
        share * this.normals[3 * normal[end] + i],
    );
    const between = x || y || z ? this.addNormal(x, y, z) : this.addNormal(0, 1, 0);
    point.set([middle, point[end], point[apex]], first);
    normal.set([between, normal[end], normal[apex]], first);
    this.cornerAt[point[end]] = first + 1;
    point[end] = middle;
    normal[end] = between;
    this.pair(first + 1, this.twin[end]);
    this.pair(first + 2, end);
    return first;
  }
}
