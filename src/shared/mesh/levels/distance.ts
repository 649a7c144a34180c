/**
 * How far one mesh strays from another. It is found by sampling, ever more finely around the worst
 * places, since a proof would have to split every triangle down to the size of the error itself.
 */
import type { Mesh } from '../chunk';
import type { TriangleTree } from '../triangle-tree';

/** For each round of splitting: a triangle takes part if one of its samples has this share of the worst. */
const SUSPECT = [0.7, 0.85, 0.95];

/** Covers what lies between the last samples. */
const MARGIN = 1.05;

/** A point, and its distance. That is exact only if it is over the least suspect share of the worst. */
type Sample = readonly [x: number, y: number, z: number, distance: number];

class Search {
  worst = 0;

  constructor(private readonly tree: TriangleTree) {}

  measure(x: number, y: number, z: number): number {
    const distance = this.tree.distanceTo(x, y, z, SUSPECT[0] * this.worst);
    if (distance > this.worst) this.worst = distance;
    return distance;
  }

  /** @param within The greatest distance that is known inside the triangle. */
  refine(a: Sample, b: Sample, c: Sample, within: number, round: number): void {
    const greatest = Math.max(a[3], b[3], c[3], within);
    if (round === SUSPECT.length || greatest <= SUSPECT[round] * this.worst) return;
    // No point is farther from a corner than this.
    const reach = Math.sqrt(Math.max(squared(a, b), squared(b, c), squared(c, a)) / 3);
    if (greatest + reach <= MARGIN * this.worst) return;
    const [ab, bc, ca] = [this.middle(a, b), this.middle(b, c), this.middle(c, a)];
    this.refine(ab, bc, ca, within, round + 1);
    this.refine(a, ab, ca, 0, round + 1);
    this.refine(ab, b, bc, 0, round + 1);
    this.refine(ca, bc, c, 0, round + 1);
  }

  private middle(a: Sample, b: Sample): Sample {
    const [x, y, z] = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2, (a[2] + b[2]) / 2];
    return [x, y, z, this.measure(x, y, z)];
  }
}

function squared(a: Sample, b: Sample): number {
  return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2;
}

/**
 * In metres: the farthest that any point of `mesh` lies from the tree's.
 * @param isCoarser If so its vertices are the tree's own, and it strays between them.
 * @param least What the answer is to be at least, which spares the search for anything less.
 */
export function strayOf(
  { positions: p, indices }: Mesh,
  tree: TriangleTree,
  isCoarser: boolean,
  least = 0,
): number {
  const search = new Search(tree);
  search.worst = least / MARGIN;
  const atVertex = new Float64Array(p.length / 3);
  const inside = new Float64Array(indices.length / 3);
  for (let v = 0; v < atVertex.length && !isCoarser; v++)
    atVertex[v] = search.measure(p[3 * v], p[3 * v + 1], p[3 * v + 2]);
  for (let i = 0; i < indices.length && isCoarser; i += 3) {
    const [a, b, c] = [3 * indices[i], 3 * indices[i + 1], 3 * indices[i + 2]];
    // The centroid, and then the middle of each edge, which is left to one of its two triangles.
    for (let left = -1; left < 3; left++) {
      if (left >= 0 && indices[i + ((left + 1) % 3)] > indices[i + ((left + 2) % 3)]) continue;
      const share = left < 0 ? 1 / 3 : 1 / 2;
      const u = left === 0 ? 0 : share;
      const v = left === 1 ? 0 : share;
      const w = left === 2 ? 0 : share;
      const distance = search.measure(
        u * p[a] + v * p[b] + w * p[c],
        u * p[a + 1] + v * p[b + 1] + w * p[c + 1],
        u * p[a + 2] + v * p[b + 2] + w * p[c + 2],
      );
      inside[i / 3] = Math.max(inside[i / 3], distance);
    }
  }
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [indices[i], indices[i + 1], indices[i + 2]];
    const greatest = Math.max(atVertex[a], atVertex[b], atVertex[c], inside[i / 3]);
    if (greatest <= SUSPECT[0] * search.worst) continue;
    const sampleAt = (v: number): Sample => [p[3 * v], p[3 * v + 1], p[3 * v + 2], atVertex[v]];
    search.refine(sampleAt(a), sampleAt(b), sampleAt(c), inside[i / 3], 0);
  }
  return MARGIN * search.worst;
}
