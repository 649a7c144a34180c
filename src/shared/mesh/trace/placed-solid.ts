/** A solid's triangles where one placement has them. Questions and answers are in the world's metres. */
import { type Affine, determinant, mapDirection } from '../../geometry/affine';
import { type Box, mapBox } from '../../geometry/box';
import { squared } from '../../geometry/portable';
import { pointAlong, type Ray, type Span } from '../../geometry/ray';
import { faceOf, footOn, type Triangle } from '../../geometry/triangle';
import { add, magnitude, ORIGIN, perAxis, scaled, type Vector } from '../../geometry/vector';
import type { SolidTree } from './solid-tree';
import { Stance } from './stance';

export interface TriangleName {
  /** A place among the solid's chunks, and one among that chunk's triangles. */
  readonly chunk: number;
  readonly triangle: number;
}

export interface MeshHit extends TriangleName {
  readonly solid: PlacedSolid;
  /** For a ray, in lengths of its direction. */
  readonly distance: number;
  readonly position: Vector;
  /** The triangle's own, out of the solid, also under a mirror. */
  readonly normal: Vector;
}

export interface SolidPlacing {
  readonly placement: number;
  /** The bake group. Missing for the main solid. */
  readonly group: string | undefined;
  /** In the creation's metres. */
  readonly cell: number;
  /** From the creation to the world. */
  readonly frame: Affine;
}

/** Half the longest diagonal of a cell, as it stands in the world. */
export function halfDiagonalOf(cell: number, frame: Affine): number {
  const diagonals = [1, -1].flatMap((y) => [1, -1].map((z) => mapDirection(frame, [1, y, z])));
  return (cell / 2) * Math.max(...diagonals.map(magnitude));
}

export class PlacedSolid {
  readonly bounds: Box;
  private made: Stance | undefined;

  constructor(
    readonly tree: SolidTree,
    readonly placing: SolidPlacing,
  ) {
    this.bounds = mapBox(placing.frame, tree.bounds);
  }

  /** In the world's metres: how far its lattice may have moved its surface. */
  get halfDiagonal(): number {
    return halfDiagonalOf(this.placing.cell, this.placing.frame);
  }

  nearest(point: Vector, reach = Infinity): MeshHit | undefined {
    const { tree } = this;
    const standpoint = this.stance.seenFrom(point);
    let nearest: TriangleName | undefined;
    tree.eachLeafNear(standpoint.local, standpoint.weights, squared(reach), (leaf, limit) => {
      const found = tree.trees[tree.order[leaf]].nearestTo(standpoint, limit);
      if (found) nearest = { chunk: tree.order[leaf], triangle: found.triangle };
      return found?.gap ?? limit;
    });
    if (!nearest) return undefined;
    const foot = footOn(this.cornersOf(nearest, point));
    return this.hitOf(nearest, magnitude(foot), add(point, foot));
  }

  /** It meets triangles from either side. */
  firstHit(ray: Ray, [from, to]: Span): MeshHit | undefined {
    const { tree } = this;
    const own = this.stance.within(ray);
    let first: TriangleName | undefined;
    const t = tree.eachLeafAlong(own.origin, own.direction, [from, to], (leaf, end) => {
      const hit = tree.trees[tree.order[leaf]].firstHit(own, [from, end]);
      if (hit) first = { chunk: tree.order[leaf], triangle: hit.triangle };
      return hit?.t ?? end;
    });
    return first && this.hitOf(first, t, pointAlong(ray, t));
  }

  /** The chunks that may reach into a box. */
  chunksIn(box: Box): number[] {
    const found: number[] = [];
    this.tree.eachLeafIn(this.localBox(box), (leaf) => found.push(this.tree.order[leaf]));
    return found;
  }

  /** Those of a chunk's triangles that may reach into a box. */
  trianglesIn(chunk: number, box: Box): number[] {
    return this.tree.trees[chunk].trianglesIn(this.localBox(box));
  }

  middleOf(name: TriangleName): MeshHit {
    const [a, b, c] = this.cornersOf(name, ORIGIN);
    return this.hitOf(
      name,
      0,
      perAxis((i) => (a[i] + b[i] + c[i]) / 3),
    );
  }

  private get stance(): Stance {
    return (this.made ??= new Stance(this.placing.frame));
  }

  private localBox(box: Box): Box {
    return mapBox(this.stance.toLocal, box);
  }

  private cornersOf({ chunk, triangle }: TriangleName, from: Vector): Triangle {
    return this.tree.trees[chunk].cornersOf(triangle, this.placing.frame, from);
  }

  private hitOf(name: TriangleName, distance: number, position: Vector): MeshHit {
    const face = faceOf(this.cornersOf(name, position));
    const normal = scaled(face, Math.sign(determinant(this.placing.frame)));
    return { solid: this, chunk: name.chunk, triangle: name.triangle, distance, position, normal };
  }
}
