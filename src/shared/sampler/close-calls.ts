/**
 * A GPU rounds differently, so next to zero its sign may not be the CPU's. The mesher also asks the CPU
 * about a sample's neighbours, and two bricks that got different signs for one point would leave a hole.
 */
import type { SimdEvaluator } from '../field/simd-evaluator';
import { perAxis, type Vector } from '../geometry/vector';
import { BRICK_SAMPLES, SAMPLES_ALONG } from '../protocol/sampler';
import { type Brick, sampleAt } from './batch';

/** In cells. */
const CLOSE_CALL = 0.002;

export function stepsOf(sample: number): Vector {
  return perAxis((i) => Math.floor(sample / SAMPLES_ALONG ** i) % SAMPLES_ALONG);
}

/** Gives the CPU the last word on a brick's samples that are that near zero. It may replace the evaluator's tape. */
export function settleCloseCalls(
  { origin, tape }: Brick,
  distances: Float32Array,
  cell: number,
  evaluator: SimdEvaluator,
): void {
  const least = CLOSE_CALL * cell;
  const close: number[] = [];
  for (let i = 0; i < BRICK_SAMPLES; i++) if (!(Math.abs(distances[i]) >= least)) close.push(i);
  if (close.length === 0) return;
  evaluator.load(tape);
  close.forEach((sample, i) => evaluator.setPoint(i, sampleAt(origin, stepsOf(sample), cell)));
  evaluator.run('distance', close.length);
  close.forEach((sample, i) => (distances[sample] = evaluator.distance[i]));
}
