import type { SimdEvaluator } from '../../field/simd-evaluator';
import { BATCH } from '../../field/simd-memory';

/** Each halves a segment. */
const ROUNDS = 9;

/** Segments whose ends have opposite signs, and so hold a point of the true surface. */
export class Brackets {
  count = 0;
  /** Three for each: the end that is inside. After `close`, the surface's point. */
  readonly points = new Float64Array(3 * BATCH);

  /** From there to the other end. */
  private readonly ways = new Float64Array(3 * BATCH);

  constructor(private readonly evaluator: SimdEvaluator) {}

  /** Up to `BATCH` of them. */
  add(inside: ArrayLike<number>, outside: ArrayLike<number>): void {
    for (let axis = 0; axis < 3; axis++) {
      this.points[3 * this.count + axis] = inside[axis];
      this.ways[3 * this.count + axis] = outside[axis] - inside[axis];
    }
    this.count++;
  }

  /** On the evaluator's loaded tape. */
  close(): void {
    const { evaluator, points, ways, count } = this;
    const { x, y, z, distance } = evaluator;
    for (let round = 1; round <= ROUNDS + 1; round++) {
      const share = 2 ** -round;
      for (let i = 0; i < count; i++) {
        x[i] = points[3 * i] + share * ways[3 * i];
        y[i] = points[3 * i + 1] + share * ways[3 * i + 1];
        z[i] = points[3 * i + 2] + share * ways[3 * i + 2];
      }
      if (round <= ROUNDS) evaluator.run('distance', count);
      for (let i = 0; i < count; i++) {
        if (round <= ROUNDS && distance[i] >= 0) continue;
        for (let at = 3 * i; at < 3 * i + 3; at++) points[at] += share * ways[at];
      }
    }
  }
}
