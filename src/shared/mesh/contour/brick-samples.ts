import type { SimdEvaluator } from '../../field/simd-evaluator';
import type { Vector } from '../../geometry/vector';
import { BAND, BRICK, LATTICE_OFFSET } from '../lattice';
import { isCrumb } from './crumbs';

/**
 * Samples along a side. A brick owns the edges that start at samples 1 to 8, and samples one more
 * layer before them so that it can place every vertex of its own triangles by itself.
 */
export const SIDE = BRICK + 2;
export const SAMPLES = SIDE ** 3;

/** Sample `x + SIDE·y + SIDE²·z` also numbers the cell of which it is the lowest corner. */
export const STRIDE = Int32Array.of(1, SIDE, SIDE * SIDE);

/** At `3·sample + axis`. */
export const COORDINATES = Uint8Array.from(
  { length: 3 * SAMPLES },
  (_, i) => Math.floor(Math.floor(i / 3) / STRIDE[i % 3]) % SIDE,
);

/** In cells: how near zero a sample is in doubt, and how far around it the field then decides. */
const DOUBT = 0.002;
const PROBE = 0.025;
const TETRAHEDRON = [1, 1, 1, 1, -1, -1, -1, 1, -1, -1, -1, 1];

export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/** The field at a brick's lattice points. It is the loaded tape's, whichever that is. */
export class BrickSamples {
  /** In cells, and limited to the band, so that every brick which shares a sample agrees on it. */
  readonly values = new Float64Array(SAMPLES);
  /** At `y + SIDE·z`: bit x is set where the sample is inside. */
  readonly insideRows = new Uint16Array(SIDE * SIDE);
  /** The lattice coordinates of sample 0. */
  readonly origin = new Int32Array(3);
  /** In cells: a few steps of float32 at this brick. Only `doubtAt` is alike in all bricks. */
  private roughestDoubt = 0.5;
  private readonly doubtful: number[] = [];

  constructor(
    readonly evaluator: SimdEvaluator,
    readonly cell: number,
  ) {}

  /** In metres: along an axis, `offset` cells on from a sample. */
  coordinate(sample: number, axis: number, offset: number): number {
    const whole = this.origin[axis] + COORDINATES[3 * sample + axis];
    return (whole + (LATTICE_OFFSET[axis] + offset)) * this.cell;
  }

  /** Sets one of the evaluator's points, by its offset in cells from a sample. */
  place(point: number, sample: number, x: number, y: number, z: number): void {
    this.evaluator.x[point] = this.coordinate(sample, 0, x);
    this.evaluator.y[point] = this.coordinate(sample, 1, y);
    this.evaluator.z[point] = this.coordinate(sample, 2, z);
  }

  /** The last run's answer at a point, as `values` holds them. */
  valueAt(point: number): number {
    const value = this.evaluator.distance[point] / this.cell;
    return value > BAND ? BAND : value < -BAND ? -BAND : value;
  }

  /** In cells: the least distance that float32 surely tells apart at a sample. */
  doubtAt(sample: number): number {
    const reach = (axis: number): number =>
      Math.abs(this.origin[axis] + COORDINATES[3 * sample + axis]);
    return DOUBT + 2e-7 * Math.max(reach(0), reach(1), reach(2));
  }

  sample(brick: Vector): void {
    const { evaluator, values } = this;
    for (let axis = 0; axis < 3; axis++) this.origin[axis] = brick[axis] - 1;
    this.roughestDoubt = Math.max(this.doubtAt(0), this.doubtAt(SAMPLES - 1));
    this.placeLattice();
    evaluator.run('distance', SAMPLES);

    const { roughestDoubt, doubtful, insideRows } = this;
    for (let row = 0, sample = 0; row < SIDE * SIDE; row++) {
      let bits = 0;
      for (let x = 0; x < SIDE; x++, sample++) {
        const value = (values[sample] = this.valueAt(sample));
        bits |= Number(value < 0) << x;
        if (Math.abs(value) < roughestDoubt) doubtful.push(sample);
      }
      insideRows[row] = bits;
    }
    const crumbs = this.lonelySamples().filter((sample) => isCrumb(this, sample));
    const opposites = crumbs.map((sample) => (values[sample] < 0 ? PROBE : -PROBE));
    if (doubtful.length > 0) this.settleDoubts();
    crumbs.forEach((sample, i) => this.overrule(sample, opposites[i]));
  }

  /** Those with no neighbour of their own sign in this brick. */
  private lonelySamples(): number[] {
    const rows = this.insideRows;
    const last = SIDE - 1;
    const lonely: number[] = [];
    for (let z = 0, row = 0; z < SIDE; z++) {
      for (let y = 0; y < SIDE; y++, row++) {
        const own = rows[row];
        let bits = ((own ^ (own << 1)) | 1) & ((own ^ (own >> 1)) | (1 << last)) & (2 ** SIDE - 1);
        if (y > 0) bits &= own ^ rows[row - 1];
        if (y < last) bits &= own ^ rows[row + 1];
        if (z > 0) bits &= own ^ rows[row - SIDE];
        if (z < last) bits &= own ^ rows[row + SIDE];
        for (; bits !== 0; bits &= bits - 1) lonely.push(SIDE * row + lowestBit(bits));
      }
    }
    return lonely;
  }

  private overrule(sample: number, value: number): void {
    const { insideRows } = this;
    const [row, bit] = [Math.floor(sample / SIDE), 1 << (sample % SIDE)];
    this.values[sample] = value;
    insideRows[row] = value < 0 ? insideRows[row] | bit : insideRows[row] & ~bit;
  }

  private placeLattice(): void {
    const { x, y, z } = this.evaluator;
    const layer = SIDE * SIDE;
    for (let i = 0; i < layer; i++) {
      x[i] = this.coordinate(i, 0, 0);
      y[i] = this.coordinate(i, 1, 0);
    }
    for (let start = 0; start < SAMPLES; start += layer) {
      x.copyWithin(start, 0, layer);
      y.copyWithin(start, 0, layer);
      z.fill(this.coordinate(start, 2, 0), start, start + layer);
    }
  }

  /**
   * Where solids touch, or a cut ends flush, the field touches zero without crossing it, and
   * rounding could give a sample there either sign: a bubble, or a speck. Its surroundings decide.
   */
  private settleDoubts(): void {
    const { values } = this;
    const samples = this.doubtful.filter(
      (sample) => Math.abs(values[sample]) < this.doubtAt(sample),
    );
    this.doubtful.length = 0;
    samples.forEach((sample, i) => {
      for (let probe = 0; probe < 4; probe++) {
        const [x, y, z] = [0, 1, 2].map((axis) => PROBE * TETRAHEDRON[3 * probe + axis]);
        this.place(4 * i + probe, sample, x, y, z);
      }
    });
    this.evaluator.run('distance', 4 * samples.length);
    samples.forEach((sample, i) => {
      const total = [0, 1, 2, 3].reduce((sum, probe) => sum + this.valueAt(4 * i + probe), 0);
      this.overrule(sample, total / 4);
    });
  }
}
