import { defineCopy } from '../definition';
import { margin, triple } from '../parameters';
import { boundsOn, copiesOn, gridReaching } from '../parts/grid';
import { tiling, tilingBounds } from '../parts/tiling';

export const endless = defineCopy({
  name: 'endless',
  summary: 'Whole copies at every spacing, in both directions, as far as bounds allow.',
  parameters: {
    spacing: triple(margin).describe('Zero leaves an axis out.'),
    bounds: tilingBounds,
  },
  all: ({ spacing, bounds }) => copiesOn(tiling(spacing, bounds)),
  reaching: ({ spacing, bounds }, solid, region) =>
    copiesOn(gridReaching(tiling(spacing, bounds), solid, region)),
  bounds: ({ spacing, bounds }, solid) => boundsOn(tiling(spacing, bounds), solid),
});
