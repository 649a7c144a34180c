/**
 * The lattice on which a creation is sampled. A point is named by global whole numbers, so every
 * brick that shares it computes the same float32 position, and the same value there.
 */
import { perAxis, type Vector } from '../geometry/vector';
import { LIMITS } from '../limits';

/** In cells: from the lattice's origin to each face of the octree's root. */
export const ROOT_REACH = 2 * LIMITS.cellsFromOrigin;

/** Cells along a brick's side. A brick is the unit of pruning. */
export const BRICK = 8;

/** Cells along a chunk's side. A chunk is the unit of work and of upload. */
export const CHUNK = 32;

/**
 * Of the lattice from the creation's origin, in cells. People model on round numbers, and a lattice
 * that met their faces exactly would find inner walls and skins there.
 */
export const LATTICE_OFFSET: Vector = [0.3719, 0.2871, 0.4327];

/** In cells. The bake relies on a value only within this of zero, and pruning keeps a little more. */
export const BAND = 2;

/**
 * Where a node of this size comes in a depth-first walk of an octree that has `2 ** levels` of them
 * to a side, and the lattice's origin at a corner or at its centre.
 */
function mortonNumber(origin: Vector, size: number, levels: number, shift: number): number {
  const [x, y, z] = [origin[0] / size + shift, origin[1] / size + shift, origin[2] / size + shift];
  let number = 0;
  for (let bit = levels - 1; bit >= 0; bit--)
    number = 8 * number + ((x >> bit) & 1) + 2 * ((y >> bit) & 1) + 4 * ((z >> bit) & 1);
  return number;
}

/** Among its chunk's bricks, in the octree's order. */
export function brickNumber(origin: Vector): number {
  return mortonNumber(origin, BRICK, Math.log2(CHUNK / BRICK), 0);
}

/** Among all of the lattice's chunks, in the octree's order. */
export function chunkNumber(origin: Vector): number {
  return mortonNumber(origin, CHUNK, Math.log2((2 * ROOT_REACH) / CHUNK), ROOT_REACH / CHUNK);
}

/** From lattice coordinates, whole or not, to the creation's metres. */
export function toMetres(coordinates: Vector, cell: number): Vector {
  return perAxis((i) => (coordinates[i] + LATTICE_OFFSET[i]) * cell);
}

export function toLattice(point: Vector, cell: number): Vector {
  return perAxis((i) => point[i] / cell - LATTICE_OFFSET[i]);
}
