import { z } from 'zod';

import { degrees, margin } from '../../field/parameters';
import { transformSchema } from '../../field/transform-schema';
import { LIMITS } from '../../limits';
import { point } from '../look/values';
import { keyed } from '../schema-parts';
import { mass } from './body';

const speed = z.number().min(0).max(50).meta({ unit: 'm/s' });
const length = z.number().min(0.02).max(100).meta({ unit: 'm' });

/** What the player and every other character are made of. */
const traitKeys = {
  figure: z
    .string()
    .optional()
    .describe('The creation that is drawn for it: feet at the origin, facing -Z.'),
  height: length.default(1.8).describe('Of its capsule. At least twice the radius counts.'),
  radius: length.default(0.3),
  mass: mass.default(80).describe('A heavier character pushes harder.'),
  walk: speed.default(3.5),
  run: speed.default(7),
  jump: margin.max(100).default(1.1).describe('How high a held jump lifts its feet.'),
  step: margin.max(100).default(0.4).describe('The highest ledge that it walks up.'),
  slope: degrees(0, 85).default(46).describe('The steepest ground that it stands on.'),
};

export const traitsSchema = keyed(traitKeys);

export const characterSchema = keyed({
  position: transformSchema.position.describe('Of its feet.'),
  rotation: transformSchema.rotation.describe('It faces its own -Z, and stays upright.'),
  route: z
    .array(point)
    .max(LIMITS.points)
    .optional()
    .describe('It walks to each of these points in turn, and starts again.'),
  ...traitKeys,
});

export type Traits = z.output<typeof traitsSchema>;
export type CharacterEntry = z.output<typeof characterSchema>;

export const DEFAULT_TRAITS: Traits = traitsSchema.parse({});
