/** Samples a creation on a flat lattice as a bake does a solid one: by parts, each with a short tape. */
import { programOf, tieOf } from '../document/compile';
import type { Creation } from '../document/schema';
import { flatten } from '../field/flatten';
import { Pruner } from '../field/pruner';
import type { SimdEvaluator } from '../field/simd-evaluator';
import type { Tape } from '../field/tape';
import { magnitude, perAxis, type Vector } from '../geometry/vector';
import type { PlaneLattice } from '../protocol/slice';

/** In points: the side of a part that is evaluated. */
const TILE = 16;

export interface PlaneRequest {
  /** In the creation's frame. */
  readonly lattices: readonly PlaneLattice[];
  /** In the creation's metres. A larger distance comes out only as some larger one. */
  readonly depth: number;
}

const tapes = new WeakMap<Creation, Tape>();

/** It holds tens of megabytes of scratch space. */
let last: { depth: number; tie: number; pruner: Pruner } | undefined;

function prunerFor(evaluator: SimdEvaluator, depth: number, tie: number): Pruner {
  if (last?.depth !== depth || last.tie !== tie)
    last = { depth, tie, pruner: new Pruner(evaluator, depth, tie) };
  return last.pruner;
}

export function pointOf({ origin, across, up }: PlaneLattice, i: number, j: number): Vector {
  return perAxis((axis) => origin[axis] + i * across[axis] + j * up[axis]);
}

class PlaneSampler {
  readonly samples: Float32Array;

  constructor(
    private readonly lattice: PlaneLattice,
    private readonly evaluator: SimdEvaluator,
    private readonly pruner: Pruner,
  ) {
    this.samples = new Float32Array(2 * lattice.columns * lattice.rows);
  }

  /** Fills the square of twice this side, whose first point is (i, j). */
  split(tape: Tape, i: number, j: number, side: number): void {
    const { lattice } = this;
    const quarters = [0, 1, 2, 3]
      .map((bits) => [i + side * (bits & 1), j + side * (bits >> 1)])
      .filter(([column, row]) => column < lattice.columns && row < lattice.rows);
    const complete = side <= TILE;
    const shorter = this.pruner.prune(tape, {
      centres: quarters.map(([column, row]) => pointOf(lattice, column + side / 2, row + side / 2)),
      radius: ((magnitude(lattice.across) + magnitude(lattice.up)) * side) / 2,
      complete,
    });
    quarters.forEach(([column, row], k) => {
      if (complete) this.evaluate(shorter[k]!, column, row);
      else this.split(shorter[k]!, column, row, side / 2);
    });
  }

  private evaluate(tape: Tape, i: number, j: number): void {
    const { lattice, evaluator, samples } = this;
    const width = Math.min(TILE, lattice.columns - i);
    const count = width * Math.min(TILE, lattice.rows - j);
    const places: number[] = [];
    for (let k = 0; k < count; k++) {
      const [column, row] = [i + (k % width), j + Math.floor(k / width)];
      evaluator.setPoint(k, pointOf(lattice, column, row));
      places.push(2 * (row * lattice.columns + column));
    }
    evaluator.load(tape);
    evaluator.run('gradient', count);
    const { distance, gradientX, gradientY, gradientZ } = evaluator;
    places.forEach((at, k) => {
      samples[at] = distance[k];
      samples[at + 1] = magnitude([gradientX[k], gradientY[k], gradientZ[k]]);
    });
  }
}

/** For each lattice, samples as a `Slice` has them, but in the creation's metres. */
export function samplePlanes(
  creation: Creation,
  { lattices, depth }: PlaneRequest,
  evaluator: SimdEvaluator,
): Float32Array[] {
  if (!tapes.has(creation)) tapes.set(creation, flatten(programOf(creation)));
  const pruner = prunerFor(evaluator, depth, tieOf(creation.cell));
  return lattices.map((lattice) => {
    const sampler = new PlaneSampler(lattice, evaluator, pruner);
    const half = 2 ** Math.ceil(Math.log2(Math.max(lattice.columns, lattice.rows) / 2));
    sampler.split(tapes.get(creation)!, 0, 0, Math.max(half, TILE));
    return sampler.samples;
  });
}
