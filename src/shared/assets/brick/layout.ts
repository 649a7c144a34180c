/**
 * A brick's table. Space is cut into blocks of 4³ fine cells, and the table holds, in this order:
 *
 * 1. for each block, the row at which its fine samples start, or 0 if it has none;
 * 2. a coarse sample at every corner of a block;
 * 3. 5³ fine samples for each block near the surface.
 *
 * X runs fastest. A sample is a distance in fine cells. Where a block with fine samples meets one
 * without, they are the coarse ones interpolated, so the field has no step.
 */
import { pow } from '../../geometry/portable';
import type { Vector } from '../../geometry/vector';

export const BLOCK = 4;
export const BLOCK_SIDE = BLOCK + 1;
export const BLOCK_SAMPLES = pow(BLOCK_SIDE, 3);

/** Numbers the points of a box of whole numbers. */
export class Grid {
  readonly count: number;
  readonly strides: Vector;

  constructor(readonly size: Vector) {
    this.count = size[0] * size[1] * size[2];
    this.strides = [1, size[0], size[0] * size[1]];
  }

  indexOf(x: number, y: number, z: number): number {
    return x + this.size[0] * (y + this.size[1] * z);
  }

  pointOf(index: number): Vector {
    const [, row, layer] = this.strides;
    return [index % row, Math.floor((index % layer) / row), Math.floor(index / layer)];
  }

  has(x: number, y: number, z: number): boolean {
    const { size } = this;
    return x >= 0 && y >= 0 && z >= 0 && x < size[0] && y < size[1] && z < size[2];
  }

  /** Of the corners of its points' unit cubes. */
  get corners(): Grid {
    return new Grid([this.size[0] + 1, this.size[1] + 1, this.size[2] + 1]);
  }

  /** From a point's index to those of its unit cube's eight corners. */
  get cube(): number[] {
    return [0, 1, 2, 3, 4, 5, 6, 7].map((i) => this.indexOf(i & 1, (i >> 1) & 1, i >> 2));
  }

  forEach(visit: (x: number, y: number, z: number, index: number) => void): void {
    const [columns, rows, layers] = this.size;
    for (let z = 0, index = 0; z < layers; z++)
      for (let y = 0; y < rows; y++) for (let x = 0; x < columns; x++) visit(x, y, z, index++);
  }
}

/** The fine samples of one block, and its cells. */
export const SAMPLES = new Grid([BLOCK_SIDE, BLOCK_SIDE, BLOCK_SIDE]);
export const CELLS = new Grid([BLOCK, BLOCK, BLOCK]);
