/**
 * Fills a brick's table. A sample's size is its distance to the triangles, held to within a cell of
 * its distance to the skin. That keeps it exact on a sound mesh, and true where a hole lacks
 * triangles or where they lie buried in another part.
 */
import type { Box } from '../../geometry/box';
import { squared } from '../../geometry/portable';
import { clamp } from '../../geometry/vector';
import { TriangleTree } from '../../mesh/triangle-tree';
import { sharedFloats } from '../digests';
import { boxOf, type Triangles } from '../meshes/triangles';
import { BLOCK, BLOCK_SAMPLES, CELLS, type Grid, SAMPLES } from './layout';
import type { Skin } from './skin';
import { BAND, coarseDistances, fineDistances } from './skin-distances';

/** In cells. Every corner of a cell that the surface passes through is this near the skin. */
const EXACT = Math.sqrt(3);

/** In cells. Farther out the skin's points are as good as the triangles, and far cheaper. */
const COARSE_BAND = 16;

/** In cells. Beyond `EXACT`, the skin's nearest point is about this much farther than a smooth surface. */
const SKIN_ERROR = 0.25;

export function rowsOf(blocks: Grid, fineBlocks: number): number {
  return blocks.count + blocks.corners.count + BLOCK_SAMPLES * fineBlocks;
}

export class BrickTable {
  readonly rows: Float32Array;

  private readonly corners: Grid;
  private readonly coarse: Float32Array;
  private readonly tree: TriangleTree;
  private readonly box: Box;

  /** @param mesh In cells, and in nearby order. */
  constructor(
    mesh: Triangles,
    private readonly skin: Skin,
    private readonly blocks: Grid,
    private readonly fineBlocks: readonly number[],
  ) {
    const rows = (this.rows = sharedFloats(rowsOf(blocks, fineBlocks.length)));
    const corners = (this.corners = blocks.corners);
    this.coarse = rows.subarray(blocks.count, blocks.count + corners.count);
    this.tree = new TriangleTree(mesh);
    this.box = boxOf(mesh.positions);

    const distances = coarseDistances(skin, blocks);
    corners.forEach((x, y, z, i) => {
      const [u, v, w] = [BLOCK * x, BLOCK * y, BLOCK * z];
      const sample = (skin.inside[i] ? -1 : 1) * this.sizeAt(u, v, w, distances[i]);
      this.coarse[i] = Math.max(sample, signedDistanceTo(this.box, u, v, w));
    });
    fineBlocks.forEach((block, i) => (rows[block] = rowsOf(blocks, i)));
    const squares = new Float64Array(CELLS.count);
    for (const block of fineBlocks) this.fillOwn(block, squares);
    for (const block of fineBlocks) this.fillShared(block);
  }

  /** The steepest slope. Within a cell that is at a corner, along the three edges that meet there. */
  get lipschitz(): number {
    const { rows, coarse, corners, blocks } = this;
    let [fine, rough] = [0, 0];
    const [inBlock, amongBlocks] = [SAMPLES.cube, corners.cube];
    for (const block of this.fineBlocks) {
      CELLS.forEach((x, y, z) => {
        fine = Math.max(fine, squaredSlope(rows, rows[block] + SAMPLES.indexOf(x, y, z), inBlock));
      });
    }
    let edge = 0;
    blocks.forEach((x, y, z) => {
      const at = corners.indexOf(x, y, z);
      rough = Math.max(rough, squaredSlope(coarse, at, amongBlocks) / squared(BLOCK));
      const isOuter = x === 0 || y === 0 || z === 0 || !blocks.has(x + 1, y + 1, z + 1);
      if (isOuter) edge = Math.max(edge, squaredSlope(coarse, at, amongBlocks) / squared(BLOCK));
    });
    // Beyond the lattice the field rises outward by up to 1, and sideways as on the outer face.
    return Math.sqrt(Math.max(fine, rough, 1 + edge));
  }

  private sizeAt(x: number, y: number, z: number, toSkin: number): number {
    if (toSkin > COARSE_BAND) return toSkin;
    return clamp(this.tree.distanceTo(x, y, z, 0), toSkin - Math.max(1, toSkin / 8), toSkin);
  }

  private interpolated(corner: number, x: number, y: number, z: number): number {
    const { coarse } = this;
    const [, row, layer] = this.corners.strides;
    const alongX = (at: number): number => mix(coarse[at], coarse[at + 1], x / BLOCK);
    const alongY = (at: number): number => mix(alongX(at), alongX(at + row), y / BLOCK);
    return mix(alongY(corner), alongY(corner + layer), z / BLOCK);
  }

  /** Towards the edge of the band the samples fade into the coarse ones. */
  private fillOwn(block: number, squares: Float64Array): void {
    const { rows, skin } = this;
    const [i, j, k] = this.blocks.pointOf(block);
    const corner = this.corners.indexOf(i, j, k);
    const patch = skin.patches.get(block);
    fineDistances(skin, this.blocks, block, squares);
    CELLS.forEach((x, y, z, cell) => {
      const at = SAMPLES.indexOf(x, y, z);
      const sign = (patch ? patch.inside[at] : skin.inside[corner]) ? -1 : 1;
      const toSkin = Math.sqrt(squares[cell]);
      const share = Math.min((BAND - toSkin) / (BAND - EXACT), 1);
      const rough = this.interpolated(corner, x, y, z);
      if (share === 0 && sign * rough > 0) return void (rows[rows[block] + at] = rough);
      const [u, v, w] = [BLOCK * i + x, BLOCK * j + y, BLOCK * k + z];
      const size =
        share < 1 ? clamp(sign * rough, toSkin - SKIN_ERROR, toSkin) : this.sizeAt(u, v, w, toSkin);
      const near = Math.max(sign * size, signedDistanceTo(this.box, u, v, w));
      const faded = mix(rough, near, share);
      rows[rows[block] + at] = sign * faded > 0 ? faded : near;
    });
  }

  /** The samples on a block's upper faces belong to the blocks beyond them. */
  private fillShared(block: number): void {
    const { rows, blocks } = this;
    const [i, j, k] = blocks.pointOf(block);
    const corner = this.corners.indexOf(i, j, k);
    SAMPLES.forEach((x, y, z, at) => {
      const dx = +(x === BLOCK),
        dy = +(y === BLOCK),
        dz = +(z === BLOCK);
      if (dx + dy + dz === 0) return;
      const owner = blocks.has(i + dx, j + dy, k + dz)
        ? rows[block + blocks.indexOf(dx, dy, dz)]
        : 0;
      rows[rows[block] + at] = owner
        ? rows[owner + SAMPLES.indexOf(x % BLOCK, y % BLOCK, z % BLOCK)]
        : this.interpolated(corner, x, y, z);
    });
  }
}

function mix(a: number, b: number, share: number): number {
  return a * (1 - share) + b * share;
}

function signedDistanceTo({ min, max }: Box, x: number, y: number, z: number): number {
  const dx = Math.max(min[0] - x, x - max[0]);
  const dy = Math.max(min[1] - y, y - max[1]);
  const dz = Math.max(min[2] - z, z - max[2]);
  const outside = squared(Math.max(dx, 0)) + squared(Math.max(dy, 0)) + squared(Math.max(dz, 0));
  return outside > 0 ? Math.sqrt(outside) : Math.max(dx, dy, dz);
}

function squaredSlope(samples: Float32Array, first: number, cube: readonly number[]): number {
  let steepest = 0;
  for (let corner = 0; corner < 8; corner++) {
    const here = samples[first + cube[corner]];
    const dx = samples[first + cube[corner ^ 1]] - here;
    const dy = samples[first + cube[corner ^ 2]] - here;
    const dz = samples[first + cube[corner ^ 4]] - here;
    steepest = Math.max(steepest, dx * dx + dy * dy + dz * dz);
  }
  return steepest;
}
