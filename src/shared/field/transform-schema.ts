import { z } from 'zod';

import { hypot, log } from '../geometry/portable';
import { LIMITS } from '../limits';
import { metres, triple } from './parameters';

const factor = z
  .number()
  .refine((value) => value !== 0, 'a scale of zero flattens the solid to nothing')
  .refine(
    (value) => value === 0 || Math.abs(log(Math.abs(value))) <= log(LIMITS.scale),
    `a scale must lie between ${1 / LIMITS.scale} and ${LIMITS.scale} in size`,
  );

const turn = z.number().min(-1e9).max(1e9);

const quaternion = z
  .tuple([turn, turn, turn, turn])
  .refine((parts) => hypot(...parts) > 1e-9, 'a quaternion of zero is no rotation');

/** The keys of a transform, shared by nodes and placements. */
export const transformSchema = {
  scale: z
    .union([factor, triple(factor)], 'must be a number, or three numbers')
    .optional()
    .describe('Applied first. One factor or three; a negative one mirrors.'),
  rotation: z
    .union(
      [triple(turn), quaternion],
      'must be three angles in degrees, or a quaternion [x, y, z, w]',
    )
    .optional()
    .describe('Degrees about the fixed X, then Y, then Z axes; or a quaternion [x, y, z, w].'),
  position: triple(metres).optional().describe('Applied last.'),
};
