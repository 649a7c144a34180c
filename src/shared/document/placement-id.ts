import { z } from 'zod';

/** Reserved: GPU records use it for "none". */
export const NO_ID = 0xffffffff;

export const placementId = z
  .int()
  .min(0)
  .max(NO_ID - 1);
