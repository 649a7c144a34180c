import type { Compiled } from '../../document/compile';
import type { SimdEvaluator } from '../../field/simd-evaluator';
import type { Tape } from '../../field/tape';
import { perAxis, type Vector } from '../../geometry/vector';
import { BRICK, brickNumber, CHUNK, chunkNumber, toLattice } from '../lattice';
import { Mesher } from '../mesher';

/** A search for a border looks at this many places on a line, and then again between two of them. */
const PLACES = 16;
const SEARCHES = 3;

/** Chunks whose bricks are kept pruned. Questions come chunk by chunk, and stray only to neighbours. */
const MOST_KEPT = 256;

/** Which material a creation has near its surface. Nothing else may use the evaluator meanwhile. */
export class MaterialField {
  readonly cell: number;

  private readonly mesher: Mesher;
  /** By the chunk's number and the brick's. */
  private readonly tapes = new Map<number, Map<number, Tape>>();
  private loaded: Tape | undefined;

  constructor(
    { program, bounds, cell }: Compiled,
    private readonly evaluator: SimdEvaluator,
  ) {
    this.cell = cell;
    this.mesher = new Mesher(program, bounds, cell, evaluator);
  }

  /** Nothing where there is no surface near. */
  materialAt(point: Vector): number | undefined {
    if (!this.loadAt(point)) return undefined;
    this.evaluator.setPoint(0, point);
    this.evaluator.run('tags', 1);
    return this.evaluator.tag[0];
  }

  /** The share of a way of a cell or two at which the material that it starts in first ends. */
  borderBetween(from: Vector, to: Vector, material: number): number {
    const { evaluator } = this;
    if (!this.loadAt(perAxis((i) => (from[i] + to[i]) / 2))) return 0.5;
    let [start, step] = [0, 1];
    for (let search = 0; search < SEARCHES; search++) {
      step /= PLACES;
      for (let i = 0; i < PLACES; i++) {
        const share = start + (i + 1) * step;
        evaluator.x[i] = from[0] + share * (to[0] - from[0]);
        evaluator.y[i] = from[1] + share * (to[1] - from[1]);
        evaluator.z[i] = from[2] + share * (to[2] - from[2]);
      }
      evaluator.run('tags', PLACES);
      let within = 0;
      while (within < PLACES - 1 && evaluator.tag[within] === material) within++;
      start += within * step;
    }
    return start + step / 2;
  }

  private loadAt(point: Vector): boolean {
    const place = toLattice(point, this.cell);
    const originOf = (size: number): Vector => perAxis((i) => size * Math.floor(place[i] / size));
    const tape = this.bricksOf(originOf(CHUNK)).get(brickNumber(originOf(BRICK)));
    if (tape && tape !== this.loaded) this.evaluator.load((this.loaded = tape));
    return tape !== undefined;
  }

  private bricksOf(chunk: Vector): Map<number, Tape> {
    const { tapes } = this;
    const number = chunkNumber(chunk);
    if (!tapes.has(number)) {
      if (tapes.size === MOST_KEPT) tapes.delete(tapes.keys().next().value!);
      const bricks = this.mesher.bricksOf(chunk);
      tapes.set(number, new Map(bricks.map(({ origin, tape }) => [brickNumber(origin), tape])));
      // Pruning runs tapes of its own.
      this.loaded = undefined;
    }
    return tapes.get(number)!;
  }
}
