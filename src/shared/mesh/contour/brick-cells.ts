import { type BrickSamples, lowestBit, OWNED_BITS, SAMPLES, SIDE, STRIDE } from './brick-samples';
import {
  AMBIGUOUS_FACES,
  type CellTopology,
  EDGE_START,
  LAST_AXIS,
  NEXT_AXIS,
  topologyOf,
} from './cell-topology';
import type { Crossings } from './crossings';
import { findWeld, type Weld } from './welds';

/** From a cell's sample to the sample at which each of its edges starts. */
const EDGE_OFFSET = Int32Array.from(EDGE_START, (corner) =>
  STRIDE.reduce((sum, stride, axis) => sum + stride * ((corner >> axis) & 1), 0),
);

/**
 * The four cells around an edge, counter-clockwise as seen from its far end, at `4·axis + i`: how
 * far back each one's sample lies from the edge's, and which of its edges this is.
 */
const AROUND = [3, 2, 0, 1];
export const AROUND_EDGE = Uint8Array.from({ length: 12 }, (_, i) => (i & ~3) + AROUND[i & 3]);
export const AROUND_OFFSET = Int32Array.from(AROUND_EDGE, (edge) => EDGE_OFFSET[edge]);

/** Likewise: the face through which each cell meets the next. */
export const AROUND_FACE = Uint8Array.from({ length: 12 }, (_, i) => {
  const axis = (i & 1 ? LAST_AXIS : NEXT_AXIS)[i >> 2];
  return 2 * axis + (i & 2 ? 0 : 1);
});

/** The cells that a brick's triangles touch, and the sheets of surface in each. */
export class BrickCells {
  /** The brick's own crossings, which each become a polygon, are the first this many. */
  owned = 0;
  count = 0;
  readonly sample = new Int16Array(SAMPLES);
  readonly topology: CellTopology[] = [];
  /** At `12·cell + edge`, for the edges that are crossed. */
  readonly crossing = new Int16Array(12 * SAMPLES);
  /** The cell at each sample, or -1. */
  readonly ofSample = new Int16Array(SAMPLES).fill(-1);

  private readonly inside = new Uint8Array(SAMPLES);
  private readonly solidCentres = new Uint8Array(SAMPLES);

  constructor(
    private readonly samples: BrickSamples,
    private readonly crossings: Crossings,
  ) {}

  /** Lists the cells, and adds their edges to the crossings. */
  find(): void {
    const { crossings } = this;
    for (let cell = 0; cell < this.count; cell++) this.ofSample[this.sample[cell]] = -1;
    this.count = 0;
    crossings.clear();
    this.findOwnCrossings();
    this.owned = crossings.count;
    for (let i = 0; i < this.owned; i++) {
      for (let around = 0; around < 4; around++) {
        const sample = crossings.sample[i] - AROUND_OFFSET[4 * crossings.axis[i] + around];
        if (this.ofSample[sample] < 0) this.add(sample);
      }
    }
    this.resolveAmbiguousFaces();
    for (let cell = 0; cell < this.count; cell++) this.connect(cell);
  }

  /** Adds the welds along the diagonals that were joined, on each cell's three near faces. */
  findDiagonalWelds(welds: Weld[]): void {
    const { samples } = this;
    for (let cell = 0; cell < this.count; cell++) {
      if (this.solidCentres[cell] === 0) continue;
      const corner = this.sample[cell];
      for (let axis = 0; axis < 3; axis++) {
        if ((this.solidCentres[cell] & (1 << (2 * axis))) === 0) continue;
        const [u, v] = [STRIDE[NEXT_AXIS[axis]], STRIDE[LAST_AXIS[axis]]];
        if (this.inside[cell] & 1) findWeld(samples, corner, corner + u + v, welds);
        else findWeld(samples, corner + u, corner + v, welds);
      }
    }
  }

  /** Adds the welds along those of a cell's edges that have both ends inside. */
  findEdgeWelds(cell: number, welds: Weld[]): void {
    for (let edge = 0; edge < 12; edge++) {
      const ends = (1 << EDGE_START[edge]) | (1 << (EDGE_START[edge] | (1 << (edge >> 2))));
      if ((this.inside[cell] & ends) !== ends) continue;
      const start = this.sample[cell] + EDGE_OFFSET[edge];
      findWeld(this.samples, start, start + STRIDE[edge >> 2], welds);
    }
  }

  private findOwnCrossings(): void {
    const rows = this.samples.insideRows;
    for (let z = 1; z < SIDE - 1; z++) {
      for (let row = SIDE * z + 1; row < SIDE * z + SIDE - 1; row++) {
        const own = rows[row];
        for (let axis = 0; axis < 3; axis++) {
          const next = axis === 0 ? own >> 1 : rows[axis === 1 ? row + 1 : row + SIDE];
          for (let bits = (own ^ next) & OWNED_BITS; bits !== 0; bits &= bits - 1) {
            this.crossings.on(SIDE * row + lowestBit(bits), axis);
          }
        }
      }
    }
  }

  private add(sample: number): void {
    const rows = this.samples.insideRows;
    const x = sample % SIDE;
    const row = (sample - x) / SIDE;
    const cell = (this.ofSample[sample] = this.count++);
    this.sample[cell] = sample;
    this.solidCentres[cell] = 0;
    this.inside[cell] =
      ((rows[row] >> x) & 3) |
      (((rows[row + 1] >> x) & 3) << 2) |
      (((rows[row + SIDE] >> x) & 3) << 4) |
      (((rows[row + SIDE + 1] >> x) & 3) << 6);
  }

  /**
   * The field at a face's centre says which of its diagonals is joined. Both of its cells ask at
   * the same point, and the answer is right for any convex solid and for any convex hollow.
   */
  private resolveAmbiguousFaces(): void {
    const { samples } = this;
    for (let cell = 0; cell < this.count; cell++) {
      const faces = AMBIGUOUS_FACES[this.inside[cell]];
      if (faces === 0) continue;
      for (let face = 0; face < 6; face++) {
        const [x, y, z] = [0, 1, 2].map((axis) => (axis === face >> 1 ? 0 : 0.5));
        samples.place(face, this.sample[cell] + (face & 1) * STRIDE[face >> 1], x, y, z);
      }
      samples.evaluator.run('distance', 6);
      for (let face = 0; face < 6; face++) {
        if (samples.answer(face) < 0) this.solidCentres[cell] |= faces & (1 << face);
      }
    }
  }

  private connect(cell: number): void {
    const { sheets } = (this.topology[cell] = topologyOf(
      this.inside[cell],
      this.solidCentres[cell],
    ));
    for (let sheet = 0; sheet < sheets.length; sheet++) {
      const edges = sheets[sheet];
      for (let i = 0; i < edges.length; i++) {
        const edge = edges[i];
        this.crossing[12 * cell + edge] = this.crossings.on(
          this.sample[cell] + EDGE_OFFSET[edge],
          edge >> 2,
        );
      }
    }
  }
}
