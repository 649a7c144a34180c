/**
 * A mesh has few vertices where it is flat or far away, and a skin bends only at vertices. So edges are
 * halved where the weights change along them. Each edge is judged by its ends alone, and so pieces that
 * share it halve it alike.
 */
import type { Skin } from '../document/bake-groups';
import type { Mesh } from '../mesh/chunk';
import { INFLUENCES, sizeOfSkin, type SkinWeights, skinWeights } from './skin-weights';

/** The most weight that may pass from some members to others along half an edge. */
const MOST_CHANGE = 0.1;

/** In widths of the skin. An edge that is longer, and long for the skin's size, could pass a member unseen. */
const EDGE = { shortest: 0.4, longest: 4, shareOfSize: 1 / 8 };

/** For the edges across a triangle, which come a round after its own. */
const SPARE_ROUNDS = 2;

/** A vertex's number is less than this, so that two fit in a key. */
const KEY = 2 ** 26;

function keyOf(a: number, b: number): number {
  return Math.min(a, b) * KEY + Math.max(a, b);
}

function edgeFrom(indices: ArrayLike<number>, corner: number): [number, number] {
  return [indices[corner], indices[corner % 3 === 2 ? corner - 2 : corner + 1]];
}

function changeBetween({ members, weights }: SkinWeights, a: number, b: number): number {
  let kept = 0;
  for (let i = INFLUENCES * a; i < INFLUENCES * (a + 1); i++) {
    for (let k = INFLUENCES * b; k < INFLUENCES * (b + 1); k++)
      if (members[i] === members[k]) kept += Math.min(weights[i], weights[k]);
  }
  return 1 - kept;
}

class Refinement {
  readonly positions: number[];
  readonly normals: number[];
  readonly materials: number[];
  /** By edge, once it is judged: the vertex at its middle, or -1. */
  private readonly middles = new Map<number, number>();
  private readonly shortest: number;
  private readonly longest: number;

  constructor(
    mesh: Mesh,
    private readonly skin: Skin,
  ) {
    [this.positions, this.normals, this.materials] = [
      [...mesh.positions],
      [...mesh.normals],
      [...mesh.materials],
    ];
    this.shortest = Math.max(EDGE.shortest * skin.width, 2 * skin.members[0].solid.cell);
    this.longest = Math.max(EDGE.longest * skin.width, EDGE.shareOfSize * sizeOfSkin(skin));
  }

  /**
   * Enough for the mesh's own edges to reach the shortest, so pieces still agree. The edges that
   * halving adds need not shrink: beside one that stays whole they could be halved for ever.
   */
  roundsFor(indices: ArrayLike<number>): number {
    let most = 0;
    for (let corner = 0; corner < indices.length; corner++)
      most = Math.max(most, this.lengthOf(...edgeFrom(indices, corner)));
    let rounds = SPARE_ROUNDS;
    for (; most > this.shortest; most /= 2) rounds++;
    return rounds;
  }

  /** Gives whether any edge has got a middle. */
  judge(indices: ArrayLike<number>): boolean {
    const [edges, points]: [[number, number][], number[]] = [[], []];
    for (let corner = 0; corner < indices.length; corner++) {
      const [a, b] = edgeFrom(indices, corner);
      if (this.lengthOf(a, b) <= this.shortest || this.middles.has(keyOf(a, b))) continue;
      this.middles.set(keyOf(a, b), -1);
      edges.push([a, b]);
      for (const [from, to] of [
        [a, a],
        [a, b],
        [b, b],
      ])
        points.push(...halfway(this.positions, from, to));
    }
    const weights = skinWeights(this.skin, Float32Array.from(points));
    const halved = edges.filter(
      ([a, b], i) =>
        this.lengthOf(a, b) > this.longest ||
        [0, 2].some((end) => changeBetween(weights, 3 * i + end, 3 * i + 1) > MOST_CHANGE),
    );
    for (const [a, b] of halved) {
      const normal = halfway(this.normals, a, b);
      const size = Math.sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
      this.middles.set(keyOf(a, b), this.materials.push(this.materials[a]) - 1);
      this.positions.push(...halfway(this.positions, a, b));
      this.normals.push(
        ...(size > 0 ? normal.map((part) => part / size) : halfway(this.normals, a, a)),
      );
    }
    return halved.length > 0;
  }

  /** Adds the triangle, in as many pieces as its edges' middles ask for. The longest is halved first. */
  divide(corners: readonly number[], indices: number[]): void {
    let [first, middle, most] = [0, -1, 0];
    for (let i = 0; i < 3; i++) {
      const [a, b] = [corners[i], corners[(i + 1) % 3]];
      const found = this.middles.get(keyOf(a, b)) ?? -1;
      if (found >= 0 && this.lengthOf(a, b) > most)
        [first, middle, most] = [i, found, this.lengthOf(a, b)];
    }
    if (middle < 0) return void indices.push(...corners);
    const [a, b, c] = [0, 1, 2].map((step) => corners[(first + step) % 3]);
    this.divide([a, middle, c], indices);
    this.divide([middle, b, c], indices);
  }

  private lengthOf(a: number, b: number): number {
    let square = 0;
    for (let i = 0; i < 3; i++) {
      const step = this.positions[3 * a + i] - this.positions[3 * b + i];
      square += step * step;
    }
    return Math.sqrt(square);
  }
}

function halfway(values: readonly number[], a: number, b: number): number[] {
  return [0, 1, 2].map((i) => Math.fround((values[3 * a + i] + values[3 * b + i]) / 2));
}

/** The same surface, with the vertices that it needs to bend. Its own keep their numbers. */
export function bendable(mesh: Mesh, skin: Skin): Mesh {
  const refinement = new Refinement(mesh, skin);
  let indices: ArrayLike<number> = mesh.indices;
  for (let left = refinement.roundsFor(indices); left > 0 && refinement.judge(indices); left--) {
    const finer: number[] = [];
    for (let i = 0; i < indices.length; i += 3)
      refinement.divide([indices[i], indices[i + 1], indices[i + 2]], finer);
    indices = finer;
  }
  if (indices === mesh.indices) return mesh;
  return {
    positions: Float32Array.from(refinement.positions),
    normals: Float32Array.from(refinement.normals),
    materials: Uint16Array.from(refinement.materials),
    indices: Uint32Array.from(indices),
  };
}
