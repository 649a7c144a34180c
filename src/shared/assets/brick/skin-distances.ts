/** How far samples lie from the nearest of the skin's points, in cells. */
import { squared } from '../../geometry/portable';
import { BLOCK, CELLS, Grid } from './layout';
import type { Skin } from './skin';

/** Fine samples are kept within this of the skin. */
export const BAND = 3;

const AROUND = new Grid([3, 3, 3]);

/** Those that come within `BAND` of a point, and a few more. */
export function blocksInBand({ patches }: Skin, blocks: Grid): number[] {
  const isNear = new Uint8Array(blocks.count);
  for (const { points } of patches.values()) {
    const [low, high] = [
      [Infinity, Infinity, Infinity],
      [0, 0, 0],
    ];
    points.forEach((cells, i) => {
      low[i % 3] = Math.min(low[i % 3], Math.floor((cells - BAND) / BLOCK));
      high[i % 3] = Math.max(high[i % 3], Math.floor((cells + BAND) / BLOCK));
    });
    for (let z = low[2]; z <= high[2]; z++) {
      for (let y = low[1]; y <= high[1]; y++)
        for (let x = low[0]; x <= high[0]; x++)
          if (blocks.has(x, y, z)) isNear[blocks.indexOf(x, y, z)] = 1;
    }
  }
  const near: number[] = [];
  isNear.forEach((flag, block) => flag && near.push(block));
  return near;
}

/** Squared, for the first sample of each of a block's cells; and at most `BAND` squared. */
export function fineDistances(
  { patches }: Skin,
  blocks: Grid,
  block: number,
  squares: Float64Array,
): void {
  const [left, bottom, back] = blocks.pointOf(block);
  squares.fill(squared(BAND));
  AROUND.forEach((i, j, k) => {
    if (!blocks.has(left + i - 1, bottom + j - 1, back + k - 1)) return;
    const points = patches.get(block + blocks.indexOf(i - 1, j - 1, k - 1))?.points;
    for (let at = 0; points && at < points.length; at += 3) {
      const px = points[at] - BLOCK * left;
      const py = points[at + 1] - BLOCK * bottom;
      const pz = points[at + 2] - BLOCK * back;
      for (let z = 0; z < BLOCK; z++) {
        const layer = (z - pz) * (z - pz);
        if (layer >= BAND * BAND) continue;
        for (let y = 0; y < BLOCK; y++) {
          const row = layer + (y - py) * (y - py);
          if (row >= BAND * BAND) continue;
          for (let x = 0, cell = CELLS.indexOf(0, y, z); x < BLOCK; x++, cell++) {
            const square = row + (x - px) * (x - px);
            if (square < squares[cell]) squares[cell] = square;
          }
        }
      }
    }
  });
}

/**
 * For every corner of a block. Corners beside the skin try its points, and sweeps hand the nearest
 * on from neighbour to neighbour, so a far one's distance may be a little too great.
 */
export function coarseDistances({ patches }: Skin, blocks: Grid): Float32Array {
  const { corners } = blocks;
  const squares = new Float32Array(corners.count).fill(Infinity);
  const nearest = new Float32Array(3 * corners.count).fill(Infinity);
  const offer = (x: number, y: number, z: number, points: Float32Array, at: number): void => {
    const corner = corners.indexOf(x, y, z);
    const dx = points[at] - BLOCK * x;
    const dy = points[at + 1] - BLOCK * y;
    const dz = points[at + 2] - BLOCK * z;
    if (dx * dx + dy * dy + dz * dz >= squares[corner]) return;
    squares[corner] = dx * dx + dy * dy + dz * dz;
    for (let axis = 0; axis < 3; axis++) nearest[3 * corner + axis] = points[at + axis];
  };
  for (const [block, { points }] of patches) {
    const [x, y, z] = blocks.pointOf(block);
    for (let at = 0; at < points.length; at += 3)
      for (let i = 0; i < 8; i++) offer(x + (i & 1), y + ((i >> 1) & 1), z + (i >> 2), points, at);
  }
  const earlier = Array.from({ length: 13 }, (_, i) => AROUND.pointOf(i).map((step) => step - 1));
  const [columns, rows, layers] = corners.size;
  const pull = (x: number, y: number, z: number, way: number): void => {
    for (const step of earlier) {
      const i = x + way * step[0],
        j = y + way * step[1],
        k = z + way * step[2];
      if (corners.has(i, j, k)) offer(x, y, z, nearest, 3 * corners.indexOf(i, j, k));
    }
  };
  for (let round = 0; round < 2; round++) {
    corners.forEach((x, y, z) => pull(x, y, z, 1));
    corners.forEach((x, y, z) => pull(columns - 1 - x, rows - 1 - y, layers - 1 - z, -1));
  }
  return squares.map(Math.sqrt);
}
