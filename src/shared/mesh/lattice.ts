/**
 * The lattice on which a creation is sampled. A point is named by global whole numbers, so every
 * brick that shares it computes the same float32 position, and the same value there.
 */
import { perAxis, type Vector } from '../geometry/vector';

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

/** From lattice coordinates, whole or not, to the creation's metres. */
export function toMetres(coordinates: Vector, cell: number): Vector {
  return perAxis((i) => (coordinates[i] + LATTICE_OFFSET[i]) * cell);
}

export function toLattice(point: Vector, cell: number): Vector {
  return perAxis((i) => point[i] / cell - LATTICE_OFFSET[i]);
}
