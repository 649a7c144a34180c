import { z } from 'zod';

import { placementId } from '../placement-id';

export const parentSlot = z
  .string()
  .optional()
  .describe("One of the `slots` of its parent's creation, which it rides.");

/** Of a lamp, a paint, a fog volume or a face. */
export const ridingKeys = {
  parent: placementId
    .optional()
    .describe(
      'The id of the placement in whose frame it lies. It moves, hides and is deleted with it.',
    ),
  slot: parentSlot,
};

export interface Riding {
  readonly parent?: number;
  readonly slot?: string;
}

/** The world's lists whose entries can ride. */
export const RIDING_LISTS = ['lights', 'paints', 'fogVolumes'] as const;
