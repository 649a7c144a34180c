import { z } from 'zod';

import { choice, triple } from '../../field/parameters';
import { LIMITS } from '../../limits';
import { share } from '../look/values';
import { keyed } from '../schema-parts';

export const mass = z.number().min(1e-3).max(1e6).meta({ unit: 'kg' });

const velocity = z.number().min(-LIMITS.speed).max(LIMITS.speed).meta({ unit: 'm/s' });

export const bodySchema = keyed({
  shape: choice(['sphere', 'capsule', 'box'])
    .optional()
    .describe(
      "Fitted to the creation's bounds. Without it: the creation's colliders, or its only shape, or a box.",
    ),
  mass: mass.optional().describe('Without it, 100 kg for each cubic metre.'),
  friction: z.number().min(0).max(4).default(0.6).describe('0 is ice. Rubber has about 1.'),
  bounce: share.default(0.1).describe('The share of its speed that it keeps after a blow.'),
  velocity: triple(velocity).optional().describe("At the start, along the world's axes."),
});

export type BodySettings = z.output<typeof bodySchema>;
