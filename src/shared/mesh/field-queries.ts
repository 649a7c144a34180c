import type { Mode } from '../field/kernels';
import type { SimdEvaluator } from '../field/simd-evaluator';
import { BATCH } from '../field/simd-memory';
import type { Vector } from '../geometry/vector';

export interface Slope {
  readonly value: number;
  readonly gradient: Vector;
}

/** Asks the evaluator's loaded tape about any number of points, in metres. */
export class FieldQueries {
  constructor(private readonly evaluator: SimdEvaluator) {}

  values(points: readonly Vector[]): number[] {
    return this.ask('distance', points, (i) => this.evaluator.distance[i]);
  }

  slopes(points: readonly Vector[]): Slope[] {
    const { distance, gradientX, gradientY, gradientZ } = this.evaluator;
    return this.ask('gradient', points, (i) => ({
      value: distance[i],
      gradient: [gradientX[i], gradientY[i], gradientZ[i]],
    }));
  }

  tags(points: readonly Vector[]): number[] {
    return this.ask('tags', points, (i) => this.evaluator.tag[i]);
  }

  private ask<T>(mode: Mode, points: readonly Vector[], read: (i: number) => T): T[] {
    const { evaluator } = this;
    const answers: T[] = [];
    for (let first = 0; first < points.length; first += BATCH) {
      const count = Math.min(BATCH, points.length - first);
      for (let i = 0; i < count; i++) evaluator.setPoint(i, points[first + i]);
      evaluator.run(mode, count);
      for (let i = 0; i < count; i++) answers.push(read(i));
    }
    return answers;
  }
}
