import type { z } from 'zod';

import { metres, size, triple } from '../field/parameters';
import { keyed } from './schema-parts';

export const boundsSchema = keyed({ min: triple(metres), max: triple(metres) }).refine(
  ({ min, max }) => min.every((low, i) => low < max[i]),
  '`min` must be below `max` on every axis',
);

export const bakeSchema = keyed({
  cell: size.optional().describe("In the creation's metres. Without it, the creation's cell."),
  bounds: boundsSchema
    .optional()
    .describe("`{min, max}`: the solid is cut off at this box, in the node's own frame."),
});

export type BakeSettings = z.output<typeof bakeSchema>;
