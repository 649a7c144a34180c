/** Where a brick asks the field. */
import { BRICK } from '../lattice';

/**
 * Samples along a side. A brick owns the edges that start at samples 1 to 8, and samples one more
 * layer before them so that it can place every vertex of its own triangles by itself.
 */
export const SIDE = BRICK + 2;

/** Sample `x + SIDE·y + LAYER·z` also numbers the cell of which it is the lowest corner. */
export const LAYER = SIDE * SIDE;
export const SAMPLES = SIDE * LAYER;

/** In cells: how far a crease's vertex may lie outside its cell. */
export const ESCAPE = 1;

/** In cells: nothing that holds one sample and no more reaches this far from it. */
export const CRUMB_REACH = 1.8;
