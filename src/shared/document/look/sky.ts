import { z } from 'zod';

import { degrees, metres, seed } from '../../field/parameters';
import { anyCase, keyed } from '../schema-parts';
import { farWorld, nameIn } from '../views/faces';
import { brightness, color, lightColor, share } from './values';

const nits = brightness.meta({ unit: 'nits' });
const cloudLength = (least: number): z.ZodNumber =>
  z.number().min(least).max(20_000).meta({ unit: 'm' });
const hue = (hex: string): z.ZodDefault<z.ZodString> =>
  color.default(hex).describe('The hue alone: it does not dim the sky.');

export const cloudsSchema = keyed({
  cover: share.default(0.4).describe('0 is clear, and 1 is overcast.'),
  density: share.default(0.5).describe('From a thin veil to a storm.'),
  altitude: cloudLength(100).default(1800).describe('Of their undersides.'),
  thickness: cloudLength(10).default(900).describe('From underside to top.'),
  size: cloudLength(100).default(2000).describe('The width of a typical cloud.'),
  color: color.default('#ffffff').describe('sRGB. The share of light that they give back.'),
  offset: z.tuple([metres, metres]).default([0, 0]).describe('Moves them along X and Z.'),
  seed,
});

export const starsSchema = keyed({
  brightness: z
    .number()
    .min(0)
    .max(1e9)
    .default(10)
    .describe('1 is as faint as real stars, which any lamp outshines.'),
  density: share.default(0.6).describe('1 is about 12,000 stars over the whole sphere.'),
  seed,
});

export const skyViewSchema = keyed({
  camera: nameIn('cameras').describe(
    'From whose place it is seen. In another world, one of its own.',
  ),
  world: farWorld,
  parallax: share
    .default(0)
    .describe("The share of the viewer's way from the origin that the camera goes too."),
  opacity: share.default(1),
});

const layers = {
  clouds: cloudsSchema
    .optional()
    .describe('A layer of clouds, which shares in lighting the world.'),
  stars: starsSchema.optional().describe('Stars, which show where the sky is dark enough.'),
  view: skyViewSchema
    .optional()
    .describe('What a camera sees in each direction, as a backdrop. It gives no light.'),
};

export const SKY_SCHEMAS = [
  keyed({
    type: z.literal('physical'),
    time: z.number().min(0).max(24).optional().meta({
      unit: 'h',
      description:
        'By the sun. With it, the sun and the moon take the place of the brightest `sun` light. Without it, the sky follows that light.',
    }),
    haze: share.default(0.35).describe('From mountain air to a milky summer day.'),
    vivid: share
      .default(0.6)
      .describe('0 is the sky as it is measured. More is bluer and brighter, as it is remembered.'),
    groundColor: color.default('#585e68').describe('sRGB. Of the land below the horizon.'),
    latitude: degrees(-90, 90).default(40).describe('Negative in the south.'),
    day: z
      .int()
      .min(1)
      .max(366)
      .default(80)
      .describe('Of the year. On 80, the sun is up from 6 to 18.'),
    north: degrees(-360, 360)
      .default(0)
      .describe('Turns the compass about Y. At 0, north is -Z and east is +X.'),
    moon: brightness
      .default(0.25)
      .meta({ unit: 'lux', description: 'Of a full moon high in the sky. 0 is no moon.' }),
    moonPhase: share
      .default(0.5)
      .describe('0 and 1 are new, and 0.5 is full. It also sets when the moon rises.'),
    discSize: degrees(0.1, 20)
      .default(0.53)
      .describe('The width of the sun and of the moon. It does not change their light.'),
    ...layers,
  }).describe('The air, lit by the sun and the moon.'),
  keyed({
    type: z.literal('gradient'),
    zenith: nits.default(7000).describe('Straight up.'),
    zenithColor: hue('#7fa8ec'),
    horizon: nits.default(16_000),
    horizonColor: hue('#dfe6ee'),
    ground: nits.default(2000).describe('Below the horizon.'),
    groundColor: hue('#566070'),
    ...layers,
  }).describe('Three colours, from the zenith to the ground.'),
  keyed({
    type: z.literal('uniform'),
    luminance: nits,
    color: lightColor,
    ...layers,
  }).describe('The same in every direction.'),
] as const;

export const skySchema = anyCase('type', z.discriminatedUnion('type', SKY_SCHEMAS));

export type Sky = z.output<(typeof SKY_SCHEMAS)[number]>;
export type PhysicalSky = Extract<Sky, { type: 'physical' }>;
export type Clouds = z.output<typeof cloudsSchema>;
export type Stars = z.output<typeof starsSchema>;
