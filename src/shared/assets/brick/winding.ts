/**
 * The generalised winding number: the solid angle of a mesh, in whole spheres. It is 1 inside a closed
 * surface and 0 outside, and holes only blur that. A far run of triangles counts as one small patch.
 */
import { atan2, log2, pow, squared } from '../../geometry/portable';
import { areaVector } from '../../mesh/separate';
import type { Triangles } from '../meshes/triangles';

const LEAF = 8;

/** A run is far from this many of its radii on. */
const FAR = 2;

/** A run's centre, its summed area vector, its radius and its area. */
const [CENTRE, NORMAL, RADIUS, AREA, STRIDE] = [0, 3, 6, 7, 8];

export class WindingTree {
  /** Node n has children 2n and 2n + 1, and the leaves start at this one. */
  private readonly firstLeaf: number;
  private readonly runs: Float32Array;
  private readonly stack = new Int32Array(64);

  /** @param mesh In nearby order. */
  constructor(private readonly mesh: Triangles) {
    const leaves = Math.ceil(mesh.indices.length / 3 / LEAF);
    this.firstLeaf = pow(2, Math.ceil(log2(leaves)));
    this.runs = new Float32Array(2 * this.firstLeaf * STRIDE);
    for (let leaf = 0; leaf < leaves; leaf++) this.gatherLeaf(leaf);
    for (let node = this.firstLeaf - 1; node > 0; node--) this.gatherChildren(node);
  }

  at(x: number, y: number, z: number): number {
    const { runs, stack, firstLeaf } = this;
    let angle = 0;
    stack[0] = 1;
    for (let depth = 1; depth > 0;) {
      const node = stack[--depth];
      const at = node * STRIDE;
      if (runs[at + AREA] === 0) continue;
      const dx = runs[at] - x;
      const dy = runs[at + 1] - y;
      const dz = runs[at + 2] - z;
      const away = Math.sqrt(dx * dx + dy * dy + dz * dz);
      if (away > FAR * runs[at + RADIUS]) {
        const flux =
          dx * runs[at + NORMAL] + dy * runs[at + NORMAL + 1] + dz * runs[at + NORMAL + 2];
        angle += flux / (away * away * away);
      } else if (node < firstLeaf) {
        stack[depth++] = 2 * node;
        stack[depth++] = 2 * node + 1;
      } else {
        const first = 3 * LEAF * (node - firstLeaf);
        const end = Math.min(first + 3 * LEAF, this.mesh.indices.length);
        for (let i = first; i < end; i += 3) angle += this.angleOf(i, x, y, z);
      }
    }
    return angle / (4 * Math.PI);
  }

  /** Van Oosterom and Strackee's formula. */
  private angleOf(first: number, x: number, y: number, z: number): number {
    const { positions: p, indices } = this.mesh;
    const a = 3 * indices[first],
      b = 3 * indices[first + 1],
      c = 3 * indices[first + 2];
    const ax = p[a] - x,
      ay = p[a + 1] - y,
      az = p[a + 2] - z;
    const bx = p[b] - x,
      by = p[b + 1] - y,
      bz = p[b + 2] - z;
    const cx = p[c] - x,
      cy = p[c + 1] - y,
      cz = p[c + 2] - z;
    const toA = Math.sqrt(ax * ax + ay * ay + az * az);
    const toB = Math.sqrt(bx * bx + by * by + bz * bz);
    const toC = Math.sqrt(cx * cx + cy * cy + cz * cz);
    const volume = ax * (by * cz - bz * cy) + ay * (bz * cx - bx * cz) + az * (bx * cy - by * cx);
    const spread =
      toA * toB * toC +
      (ax * bx + ay * by + az * bz) * toC +
      (bx * cx + by * cy + bz * cz) * toA +
      (cx * ax + cy * ay + cz * az) * toB;
    return 2 * atan2(volume, spread);
  }

  private gatherLeaf(leaf: number): void {
    const { positions, indices } = this.mesh;
    const corners = indices.subarray(3 * LEAF * leaf, 3 * LEAF * (leaf + 1));
    const run = new Float64Array(STRIDE);
    const doubled = new Float64Array(3);
    for (let i = 0; i < corners.length; i += 3) {
      areaVector(positions, corners[i], corners[i + 1], corners[i + 2], doubled);
      const area = Math.sqrt(squared(doubled[0]) + squared(doubled[1]) + squared(doubled[2])) / 2;
      run[AREA] += area;
      for (let axis = 0; axis < 3; axis++) {
        run[NORMAL + axis] += doubled[axis] / 2;
        for (let k = 0; k < 3; k++)
          run[CENTRE + axis] += (area * positions[3 * corners[i + k] + axis]) / 3;
      }
    }
    for (let axis = 0; axis < 3; axis++) run[CENTRE + axis] /= run[AREA] || 1;
    for (const corner of corners)
      run[RADIUS] = Math.max(run[RADIUS], distance(run, CENTRE, positions, 3 * corner));
    this.runs.set(run, (this.firstLeaf + leaf) * STRIDE);
  }

  private gatherChildren(node: number): void {
    const { runs } = this;
    const at = node * STRIDE;
    const children = [2 * at, 2 * at + STRIDE].filter((child) => runs[child + AREA] > 0);
    for (const child of children) runs[at + AREA] += runs[child + AREA];
    for (const child of children) {
      for (let axis = 0; axis < 3; axis++) {
        runs[at + NORMAL + axis] += runs[child + NORMAL + axis];
        runs[at + axis] += runs[child + axis] * (runs[child + AREA] / runs[at + AREA]);
      }
    }
    for (const child of children) {
      const reach = distance(runs, at, runs, child) + runs[child + RADIUS];
      runs[at + RADIUS] = Math.max(runs[at + RADIUS], reach);
    }
  }
}

function distance(a: ArrayLike<number>, i: number, b: ArrayLike<number>, j: number): number {
  return Math.sqrt(
    squared(a[i] - b[j]) + squared(a[i + 1] - b[j + 1]) + squared(a[i + 2] - b[j + 2]),
  );
}
