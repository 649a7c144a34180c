import { z } from 'zod';

import { choice, span, triple } from '../../field/parameters';
import { transformSchema } from '../../field/transform-schema';
import { placementId } from '../placement-id';
import { keyed } from '../schema-parts';

const parent = placementId
  .optional()
  .describe('The id of the placement that it moves, hides and is deleted with.');

export const spawnSchema = keyed({
  position: transformSchema.position.describe("Of a character's feet."),
  rotation: transformSchema.rotation.describe('A character faces its -Z.'),
  parent,
});

export const teleportSchema = keyed({
  to: z.string().optional().describe('One of `spawns` or `empties`. Without it, nothing is sent.'),
  position: transformSchema.position.describe('Of the centre of its box.'),
  rotation: transformSchema.rotation,
  size: triple(span).default([1, 2, 1]).describe('Full lengths.'),
  velocity: choice(['stop', 'keep'])
    .default('stop')
    .describe("`keep` turns it, and the traveller, from the teleport's frame to the target's."),
  takes: choice(['all', 'characters', 'bodies']).default('all'),
  parent,
});

export type Spawn = z.output<typeof spawnSchema>;
export type Teleport = z.output<typeof teleportSchema>;
