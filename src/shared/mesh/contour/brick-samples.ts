import type { SimdEvaluator } from '../../field/simd-evaluator';
import { perAxis, type Vector } from '../../geometry/vector';
import { BAND, BRICK, LATTICE_OFFSET } from '../lattice';
import { isCrumb } from './crumbs';

/**
 * Samples along a side. A brick owns the edges that start at samples 1 to 8, and samples one more
 * layer before them so that it can place every vertex of its own triangles by itself.
 */
export const SIDE = BRICK + 2;
export const LAYER = SIDE * SIDE;
export const SAMPLES = SIDE * LAYER;

/** Sample `x + SIDE·y + LAYER·z` also numbers the cell of which it is the lowest corner. */
export const STRIDE = Int32Array.of(1, SIDE, LAYER);

/** In a row's mask: the samples at which the brick's own edges start. */
export const OWNED_BITS = (1 << (SIDE - 1)) - 2;

const [OFFSET_X, OFFSET_Y, OFFSET_Z] = LATTICE_OFFSET;

/** In cells: how near zero a sample is in doubt, and how far around it the field then decides. */
const DOUBT = 0.002;
const PROBE = 0.025;

export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/** The field at a brick's lattice points. It is the loaded tape's, whichever that is. */
export class BrickSamples {
  /** In metres. Beyond the band they depend on what was pruned, so read them through `value`. */
  private readonly distances = new Float32Array(SAMPLES);
  /** The same bits. Within one sign they are ordered as the sizes are, and compare much faster. */
  readonly bits = new Int32Array(this.distances.buffer);
  /** At `y + SIDE·z`: bit x is set where the sample is inside, and where it is within the band. */
  readonly insideRows = new Uint16Array(LAYER);
  readonly nearRows = new Uint16Array(LAYER);
  /** The lattice coordinates of sample 0. */
  originX = 0;
  originY = 0;
  originZ = 0;

  private readonly perMetre: number;
  private readonly thresholds = new Float32Array(2);
  private readonly thresholdBits = new Int32Array(this.thresholds.buffer);
  private readonly doubtful: number[] = [];

  constructor(
    readonly evaluator: SimdEvaluator,
    readonly cell: number,
  ) {
    this.perMetre = 1 / cell;
  }

  latticeOf(sample: number): Vector {
    const origin = [this.originX, this.originY, this.originZ];
    return perAxis((i) => origin[i] + (Math.floor(sample / STRIDE[i]) % SIDE));
  }

  // In metres: the place `offset` cells on from a sample. The whole part is summed first, so that
  // the result does not depend on which brick asks.

  x(sample: number, offset: number): number {
    return (this.originX + (sample % SIDE) + (OFFSET_X + offset)) * this.cell;
  }

  y(sample: number, offset: number): number {
    return (this.originY + (((sample / SIDE) | 0) % SIDE) + (OFFSET_Y + offset)) * this.cell;
  }

  z(sample: number, offset: number): number {
    return (this.originZ + ((sample / LAYER) | 0) + (OFFSET_Z + offset)) * this.cell;
  }

  /** Sets one of the evaluator's points, by its offset in cells from a sample. */
  place(point: number, sample: number, x: number, y: number, z: number): void {
    this.evaluator.x[point] = this.x(sample, x);
    this.evaluator.y[point] = this.y(sample, y);
    this.evaluator.z[point] = this.z(sample, z);
  }

  /** In cells, and limited to the band, so that every brick which shares the sample agrees on it. */
  value(sample: number): number {
    return this.limited(this.distances[sample]);
  }

  /** Likewise, for one of the points of the evaluator's last run. */
  answer(point: number): number {
    return this.limited(this.evaluator.distance[point]);
  }

  /**
   * After a run for gradients: writes a point's unit gradient, and gives its height above the
   * surface in cells. That is NaN far from the surface, where bricks need not agree.
   */
  heightOf(point: number, direction: Float64Array): number {
    const x = this.evaluator.gradientX[point];
    const y = this.evaluator.gradientY[point];
    const z = this.evaluator.gradientZ[point];
    const inverse = 1 / Math.sqrt(x * x + y * y + z * z);
    direction[0] = x * inverse;
    direction[1] = y * inverse;
    direction[2] = z * inverse;
    const value = this.answer(point);
    return Math.abs(value) < 1 ? value * inverse : NaN;
  }

  /** In cells: the least distance that float32 surely tells apart at a sample. */
  doubtAt(sample: number): number {
    const reach = Math.max(
      Math.abs(this.x(sample, 0)),
      Math.abs(this.y(sample, 0)),
      Math.abs(this.z(sample, 0)),
    );
    return DOUBT + 2e-7 * reach * this.perMetre;
  }

  sample(brick: Vector, given?: Float32Array): void {
    this.originX = (brick[0] - 1) | 0;
    this.originY = (brick[1] - 1) | 0;
    this.originZ = (brick[2] - 1) | 0;
    if (!given) {
      this.placeLattice();
      this.evaluator.run('distance', SAMPLES);
    }
    this.distances.set(given ?? this.evaluator.distance.subarray(0, SAMPLES));
    this.classify();

    // Crumbs are found before doubts are settled, since a brick sees only its own doubts.
    const crumbs = this.findCrumbs();
    const opposites = crumbs.map((sample) => (this.value(sample) < 0 ? PROBE : -PROBE));
    if (this.doubtful.length > 0) this.settleDoubts();
    for (let i = 0; i < crumbs.length; i++) this.overrule(crumbs[i], opposites[i]);
  }

  private limited(metres: number): number {
    const value = metres * this.perMetre;
    return value > BAND ? BAND : value < -BAND ? -BAND : value;
  }

  private placeLattice(): void {
    const { x, y, z } = this.evaluator;
    for (let i = 0; i < LAYER; i++) {
      x[i] = this.x(i, 0);
      y[i] = this.y(i, 0);
    }
    for (let filled = LAYER; filled < SAMPLES; filled *= 2) {
      x.copyWithin(filled, 0, filled);
      y.copyWithin(filled, 0, filled);
    }
    for (let start = 0; start < SAMPLES; start += LAYER)
      z.fill(this.z(start, 0), start, start + LAYER);
  }

  private classify(): void {
    const { bits, insideRows, nearRows, thresholds } = this;
    thresholds[0] = BAND * this.cell;
    thresholds[1] = 1.01 * Math.max(this.doubtAt(0), this.doubtAt(SAMPLES - 1)) * this.cell;
    const band = this.thresholdBits[0];
    const doubt = this.thresholdBits[1];
    for (let row = 0, sample = 0; row < LAYER; row++) {
      let inside = 0;
      let near = 0;
      for (let x = 0; x < SIDE; x++, sample++) {
        const word = bits[sample];
        const size = word & 0x7fffffff;
        // A negative zero is not inside.
        inside |= ((word & -size) >>> 31) << x;
        near |= (((size - band) | 0) >>> 31) << x;
        if (size < doubt) this.doubtful.push(sample);
      }
      insideRows[row] = inside;
      nearRows[row] = near;
    }
  }

  /** Asks only about the samples that have no neighbour of their own sign in this brick. */
  private findCrumbs(): number[] {
    const rows = this.insideRows;
    const last = SIDE - 1;
    const crumbs: number[] = [];
    for (let z = 0, row = 0; z < SIDE; z++) {
      for (let y = 0; y < SIDE; y++, row++) {
        const own = rows[row];
        let lonely = ((own ^ (own << 1)) | 1) & ((own ^ (own >> 1)) | (1 << last));
        if (lonely === 0) continue;
        if (y > 0) lonely &= own ^ rows[row - 1];
        if (y < last) lonely &= own ^ rows[row + 1];
        if (z > 0) lonely &= own ^ rows[row - SIDE];
        if (z < last) lonely &= own ^ rows[row + SIDE];
        for (; lonely !== 0; lonely &= lonely - 1) {
          const sample = SIDE * row + lowestBit(lonely);
          if (isCrumb(this, sample)) crumbs.push(sample);
        }
      }
    }
    return crumbs;
  }

  /**
   * Where solids touch, or a cut ends flush, the field touches zero without crossing it, and
   * rounding could give a sample there either sign: a bubble, or a speck. The mean over a small
   * tetrahedron around it decides.
   */
  private settleDoubts(): void {
    const samples = this.doubtful
      .splice(0)
      .filter((sample) => Math.abs(this.value(sample)) < this.doubtAt(sample));
    for (let probe = 0; probe < 4 * samples.length; probe++) {
      const [x, y] = [probe & 1 ? 1 : -1, probe & 2 ? 1 : -1];
      this.place(probe, samples[probe >> 2], PROBE * x, PROBE * y, PROBE * x * y);
    }
    this.evaluator.run('distance', 4 * samples.length);
    for (let i = 0; i < samples.length; i++) {
      let total = 0;
      for (let probe = 4 * i; probe < 4 * i + 4; probe++) total += this.answer(probe);
      this.overrule(samples[i], total / 4);
    }
  }

  private overrule(sample: number, value: number): void {
    const { insideRows } = this;
    const [row, bit] = [Math.floor(sample / SIDE), 1 << (sample % SIDE)];
    // Adding zero drops the sign of a zero.
    this.distances[sample] = Math.fround(value * this.cell) + 0;
    insideRows[row] = this.distances[sample] < 0 ? insideRows[row] | bit : insideRows[row] & ~bit;
  }
}
