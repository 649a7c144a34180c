import { z } from 'zod';

import { size } from '../../field/parameters';
import { LIMITS } from '../../limits';
import { ridingKeys } from '../motion/riding';
import { anyCase, keyed } from '../schema-parts';
import { brightness, direction, lightColor, point, share } from './values';

const common = {
  color: lightColor,
  shadows: z
    .boolean()
    .optional()
    .describe('Whether it casts shadows. Two lights can. Default: the brightest do.'),
  name: z.string().optional(),
  hidden: z.boolean().optional().describe('Leaves it out of the view and of exports.'),
};

const lamp = {
  position: point,
  intensity: brightness.meta({ unit: 'cd' }),
  range: size
    .optional()
    .describe('Its light fades to nothing here. Default: where it would give 0.01 lux.'),
  radius: z
    .number()
    .min(0)
    .max(LIMITS.metres)
    .default(0.05)
    .meta({ unit: 'm', description: 'Of the bulb. It softens shadows and widens highlights.' }),
  ...ridingKeys,
};

export const LIGHT_SCHEMAS = [
  keyed({
    type: z.literal('sun'),
    direction: direction.describe('In which the light travels.'),
    illuminance: brightness.default(100_000).meta({ unit: 'lux' }),
    size: z.number().min(0).max(30).default(0.53).meta({
      unit: '°',
      description: 'Across its disc. It softens shadows and widens highlights.',
    }),
    ...common,
  }),
  keyed({ type: z.literal('point'), ...lamp, ...common }),
  keyed({
    type: z.literal('spot'),
    ...lamp,
    direction,
    angle: z
      .number()
      .positive()
      .max(180)
      .default(30)
      .meta({ unit: '°', description: 'From the axis to the edge.' }),
    softness: share
      .default(0.2)
      .describe('The share of the beam that fades towards its edge. 0 is a hard edge.'),
    ...common,
  }),
] as const;

export const lightSchema = anyCase('type', z.discriminatedUnion('type', LIGHT_SCHEMAS));

export type Light = z.output<(typeof LIGHT_SCHEMAS)[number]>;
export type Sun = Extract<Light, { type: 'sun' }>;
export type Spot = Extract<Light, { type: 'spot' }>;
