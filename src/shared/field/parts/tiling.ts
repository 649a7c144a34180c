/** A grid that fills a box, or has no end. */
import { keyed } from '../../document/schema-parts';
import type { Box } from '../../geometry/box';
import { perAxis, type Vector } from '../../geometry/vector';
import { metres, triple } from '../parameters';
import type { Grid } from './grid';

/** In spacings: keeps a point that lies on a face of the box. */
const ROUNDING = 1e-9;

export const tilingBounds = keyed({ min: triple(metres), max: triple(metres) })
  .refine(({ min, max }) => min.every((low, i) => low <= max[i]), '`min` must not be above `max`')
  .optional()
  .describe(
    "`{min, max}`: keeps the copies that are moved to within this box. Without it, an intersection or the creation's `bounds` must limit them.",
  );

/** It does not run along an axis whose spacing is zero, and has at least one point. */
export function tiling(spacing: Vector, bounds: Box | undefined): Grid {
  const steps = (side: 'min' | 'max', sign: number, i: number): number =>
    spacing[i] === 0
      ? 0
      : bounds
        ? bounds[side][i] / spacing[i] + sign * ROUNDING
        : sign * Infinity;
  const first = perAxis((i) => Math.ceil(steps('min', -1, i)));
  return {
    spacing,
    first,
    last: perAxis((i) => Math.max(Math.floor(steps('max', 1, i)), first[i])),
  };
}
