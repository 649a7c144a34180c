import { z } from 'zod';

import { metres } from '../../field/parameters';
import { LIMITS } from '../../limits';
import { byName, keyed } from '../schema-parts';
import { characterSchema, traitsSchema } from './character';
import { spawnSchema, teleportSchema } from './places';

export const playSchema = keyed({
  rate: z.int().min(30).max(240).default(60).describe('Ticks in a second.'),
  gravity: z
    .number()
    .min(0)
    .max(200)
    .default(9.81)
    .meta({ unit: 'm/s²', description: 'Characters feel twice as much, so that jumps are brisk.' }),
  spawn: z
    .string()
    .optional()
    .describe('One of `spawns` or `empties`, where the first player starts.'),
  abyss: metres
    .optional()
    .describe('What falls below this height starts again. Without it, 50 m under the world.'),
  player: traitsSchema.optional().describe("The players' build and pace."),
});

export type PlaySettings = z.output<typeof playSchema>;

export const DEFAULT_PLAY: PlaySettings = playSchema.parse({});

/** Of a world. */
export const playKeys = {
  play: playSchema.optional().describe('The settings of the simulation.'),
  spawns: byName(spawnSchema, LIMITS.places).describe('By name. Where players start and arrive.'),
  teleports: byName(teleportSchema, LIMITS.places).describe(
    'By name. Boxes that send whatever enters them to a spawn point.',
  ),
  characters: byName(characterSchema, LIMITS.characters).describe(
    'By name. Those who stand or walk in the world besides the players.',
  ),
};
