import type { Solid } from '../join';
import { areaVector } from '../separate';

/** For each corner, the one that runs back along its edge in the same material, or -1. */
function twinsOf({ indices, pointOf, points, materials }: Solid): Int32Array {
  // The corners at each point, as a linked list that ends in -1.
  const last = new Int32Array(points.length / 3).fill(-1);
  const earlier = new Int32Array(indices.length);
  const twins = new Int32Array(indices.length).fill(-1);
  for (let corner = 0; corner < indices.length; corner++) {
    const [from, to] = [pointOf[indices[corner]], pointOf[indices[nextCorner(corner)]]];
    let other = last[to];
    while (other >= 0 && (twins[other] >= 0 || pointOf[indices[nextCorner(other)]] !== from))
      other = earlier[other];
    if (other >= 0 && materials[indices[other]] === materials[indices[corner]]) {
      twins[corner] = other;
      twins[other] = corner;
    }
    earlier[corner] = last[from];
    last[from] = corner;
  }
  return twins;
}

export function nextCorner(corner: number): number {
  return corner % 3 === 2 ? corner - 2 : corner + 1;
}

/** A mesh's triangles with their neighbours. The mesh may be open, and need not be manifold. */
export class Facets {
  /** Three for each triangle. Zero if it has no area. */
  readonly normals: Float32Array;
  readonly areas: Float64Array;

  private readonly twins: Int32Array;
  /** For each triangle, the last set that it was marked as being in. */
  private readonly marks: Uint32Array;
  private mark = 0;

  constructor(readonly solid: Solid) {
    const { indices, positions } = solid;
    this.twins = twinsOf(solid);
    this.normals = new Float32Array(indices.length);
    this.areas = new Float64Array(indices.length / 3);
    this.marks = new Uint32Array(indices.length / 3);
    const area = new Float64Array(3);
    for (let i = 0; i < indices.length; i += 3) {
      areaVector(positions, indices[i], indices[i + 1], indices[i + 2], area);
      const size = Math.sqrt(area[0] ** 2 + area[1] ** 2 + area[2] ** 2);
      this.areas[i / 3] = size / 2;
      for (let axis = 0; axis < 3; axis++) this.normals[i + axis] = area[axis] / (size || 1);
    }
  }

  areaOf(triangles: Uint32Array): number {
    return triangles.reduce((sum, triangle) => sum + this.areas[triangle], 0);
  }

  /** The triangle across the edge that starts at this corner, or -1. */
  across(corner: number): number {
    return Math.floor(this.twins[corner] / 3);
  }

  /** Of a corner that has a triangle across from it. */
  isCrease(corner: number): boolean {
    const [{ indices }, twin] = [this.solid, this.twins[corner]];
    return (
      indices[corner] !== indices[nextCorner(twin)] && indices[twin] !== indices[nextCorner(corner)]
    );
  }

  lengthAt(corner: number): number {
    const { indices, positions: p } = this.solid;
    const [a, b] = [3 * indices[corner], 3 * indices[nextCorner(corner)]];
    return Math.sqrt((p[a] - p[b]) ** 2 + (p[a + 1] - p[b + 1]) ** 2 + (p[a + 2] - p[b + 2]) ** 2);
  }

  /** The corners whose edges part these triangles from all others. */
  rimOf(triangles: Uint32Array): number[] {
    const mark = this.marked(triangles);
    const rim: number[] = [];
    for (const triangle of triangles) {
      for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++)
        if (this.twins[corner] < 0 || this.marks[this.across(corner)] !== mark) rim.push(corner);
    }
    return rim;
  }

  /** Divides triangles into the sets that hang together by the edges that `joins` allows. */
  piecesOf(triangles: Uint32Array, joins?: (corner: number) => boolean): Uint32Array[] {
    const [{ marks }, mark] = [this, this.marked(triangles)];
    const queue = new Uint32Array(triangles.length);
    const pieces: Uint32Array[] = [];
    let end = 0;
    for (const seed of triangles) {
      if (marks[seed] !== mark) continue;
      const start = end;
      marks[(queue[end++] = seed)] = 0;
      for (let at = start; at < end; at++) {
        for (let corner = 3 * queue[at]; corner < 3 * queue[at] + 3; corner++) {
          const other = this.across(corner);
          if (other >= 0 && marks[other] === mark && joins?.(corner) !== false)
            marks[(queue[end++] = other)] = 0;
        }
      }
      pieces.push(queue.subarray(start, end));
    }
    return pieces;
  }

  private marked(triangles: Uint32Array): number {
    this.mark++;
    for (const triangle of triangles) this.marks[triangle] = this.mark;
    return this.mark;
  }
}
