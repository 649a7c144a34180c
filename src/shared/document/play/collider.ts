import { z } from 'zod';

import { choice, margin, size, triple } from '../../field/parameters';
import { transformSchema } from '../../field/transform-schema';
import { LIMITS } from '../../limits';
import { anyCase, keyed } from '../schema-parts';

const placing = {
  rotation: transformSchema.rotation,
  position: transformSchema.position,
  slot: z.string().optional().describe("One of the creation's `slots`, which it moves with."),
  name: z.string().optional(),
};

export const COLLIDER_SCHEMAS = [
  keyed({ shape: z.literal('sphere'), radius: size, ...placing }),
  keyed({
    shape: z.literal('capsule'),
    radius: size,
    length: margin.describe('Along Y, between the centres of the caps.'),
    ...placing,
  }),
  keyed({
    shape: z.literal('box'),
    size: triple(size).describe('Full lengths.'),
    round: margin.default(0).describe('Cuts inward.'),
    ...placing,
  }),
] as const;

export const colliderSchema = anyCase('shape', z.discriminatedUnion('shape', COLLIDER_SCHEMAS));

const COLLISIONS = ['field', 'colliders', 'both', 'none'] as const;

/** Of a creation. */
export const collisionKeys = {
  collision: choice(COLLISIONS)
    .optional()
    .describe('What stops bodies in play. Without it: its colliders if it has any, or its field.'),
  colliders: z
    .array(colliderSchema)
    .max(LIMITS.colliders)
    .optional()
    .describe('Spheres, capsules and rounded boxes in its own frame. They are not drawn.'),
};

export type ColliderEntry = z.output<typeof colliderSchema>;
export type Collision = (typeof COLLISIONS)[number];

export function collisionOf(creation: {
  readonly collision?: Collision;
  readonly colliders?: readonly ColliderEntry[];
}): Collision {
  return creation.collision ?? (creation.colliders?.length ? 'colliders' : 'field');
}
