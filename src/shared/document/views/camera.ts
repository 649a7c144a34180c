import { z } from 'zod';

import { choice } from '../../field/parameters';
import { LIMITS } from '../../limits';
import { lensSchema } from '../look/lens';
import { point } from '../look/values';
import { placementId } from '../placement-id';
import { anyCase, keyed } from '../schema-parts';

const period = z.number().min(0.01).max(LIMITS.seconds).meta({ unit: 's' });

export const MOVE_SCHEMAS = [
  keyed({
    type: z.literal('orbit'),
    seconds: period.default(12).describe('For one turn.'),
    clockwise: z.boolean().default(false).describe('Seen from above.'),
  }).describe('Circles its target, about Y.'),
  keyed({
    type: z.literal('follow'),
    placement: placementId.optional().describe('The id of what it follows.'),
    character: z
      .string()
      .optional()
      .describe('In play, in place of that: one of `characters`, or `player 1` to `player 4`.'),
    mode: choice(['track', 'ride', 'aim'])
      .default('track')
      .describe('`track` moves with it, `ride` also turns with it, and `aim` only looks after it.'),
  }).describe('Keeps up with something that moves.'),
  keyed({
    type: z.literal('path'),
    points: z
      .array(point)
      .min(1)
      .max(LIMITS.cameraPoints)
      .describe('In the world. It glides from its position through these, at an even pace.'),
    seconds: period.default(10).describe('For the whole way.'),
    closed: z.boolean().default(false).describe('Goes round. Otherwise it goes there and back.'),
    looks: choice(['target', 'ahead']).default('target'),
  }).describe('Flies along a smooth curve.'),
] as const;

export const cameraSchema = keyed({
  position: point,
  target: point.default([0, 0, 0]),
  fov: z.number().min(0.1).max(179).default(50).meta({ unit: '°', description: 'Vertical.' }),
  lens: lensSchema.optional().describe('Its own exposure and bloom.'),
  move: anyCase('type', z.discriminatedUnion('type', MOVE_SCHEMAS))
    .optional()
    .describe('How it leaves its position as time passes. Without it, it is fixed.'),
}).refine(
  ({ position, target }) => position.some((coordinate, i) => coordinate !== target[i]),
  'its position and its target are the same point',
);

export type Camera = z.output<typeof cameraSchema>;
export type Move = NonNullable<Camera['move']>;
