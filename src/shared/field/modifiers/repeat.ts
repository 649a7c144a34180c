import { z } from 'zod';

import { ORIGIN, perAxis, type Vector } from '../../geometry/vector';
import { LIMITS } from '../../limits';
import { defineCopy } from '../definition';
import { metres, triple } from '../parameters';
import { boundsOn, copiesOn, type Grid, gridReaching } from '../parts/grid';

/** Copies with no space between them are one. */
function gridOf({ spacing, count }: { spacing: Vector; count: Vector }): Grid {
  return { spacing, first: ORIGIN, last: perAxis((i) => (spacing[i] === 0 ? 0 : count[i] - 1)) };
}

export const repeat = defineCopy({
  name: 'repeat',
  summary: 'Copies at 0, 1, … `count - 1` spacings. Each is whole, wherever it reaches.',
  parameters: {
    spacing: triple(metres),
    count: triple(z.int().min(1).max(LIMITS.repeatCount)),
  },
  all: (parameters) => copiesOn(gridOf(parameters)),
  reaching: (parameters, solid, region) =>
    copiesOn(gridReaching(gridOf(parameters), solid, region)),
  bounds: (parameters, solid) => boundsOn(gridOf(parameters), solid),
});
