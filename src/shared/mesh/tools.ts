import { Pruner } from '../field/pruner';
import type { SimdEvaluator } from '../field/simd-evaluator';
import { BrickContour } from './contour/brick-contour';
import { BAND } from './lattice';

/** They hold nothing from one chunk to the next, but for tens of megabytes of scratch space. */
export interface Tools {
  readonly cell: number;
  readonly pruner: Pruner;
  readonly bricks: BrickContour;
}

const last = new WeakMap<SimdEvaluator, Tools & { tie: number }>();

/** In metres: how far from zero a pruned tape is exact. */
export function prunedBand(cell: number): number {
  return 1.05 * BAND * cell;
}

/** The same ones as last time if they fit, so that an edit allocates none. */
export function toolsFor(evaluator: SimdEvaluator, cell: number, tie: number): Tools {
  const known = last.get(evaluator);
  if (known?.cell === cell && known.tie === tie) return known;
  const bricks = known?.bricks ?? new BrickContour(evaluator);
  const tools = { cell, tie, bricks, pruner: new Pruner(evaluator, prunedBand(cell), tie) };
  last.set(evaluator, tools);
  return tools;
}
