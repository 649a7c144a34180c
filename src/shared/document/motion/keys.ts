import { z } from 'zod';

import { choice, metres, triple } from '../../field/parameters';
import { transformSchema } from '../../field/transform-schema';
import { LIMITS } from '../../limits';
import { keyed } from '../schema-parts';

export const EASES = ['linear', 'smooth', 'in', 'out', 'hold'] as const;
export const REPEATS = ['loop', 'bounce', 'once'] as const;

export const seconds = z.number().min(0).max(LIMITS.seconds).meta({ unit: 's' });

const factor = z.number().min(0.001).max(1000);

export const keySchema = keyed({
  time: seconds,
  scale: z
    .union([factor, triple(factor)], 'must be a number from 0.001 to 1000, or three')
    .optional()
    .describe('Of its size at rest. One factor or three.'),
  rotation: transformSchema.rotation.describe(
    'From rest. Angles change as numbers, so 360 is a whole turn; a quaternion takes the shorter way.',
  ),
  position: triple(metres).optional().describe('From rest.'),
  ease: choice(EASES)
    .optional()
    .describe('The way to the next key. Default: `linear`. `hold` stays, and then jumps.'),
});

export const keysSchema = z
  .array(keySchema)
  .max(LIMITS.keys)
  .superRefine((keys, context) => {
    const late = keys.findIndex(({ time }, i) => i > 0 && time <= keys[i - 1].time);
    const message = 'must be later than the key before it';
    if (late >= 0) context.addIssue({ code: 'custom', path: [late, 'time'], message });
  })
  .meta({ id: 'keys' });

export const repeatSchema = choice(REPEATS).default('loop');

/** A whole pose: what it leaves out is at rest. */
export type Key = z.output<typeof keySchema>;
export type Ease = (typeof EASES)[number];
export type Repeat = (typeof REPEATS)[number];
