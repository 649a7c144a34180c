/** Screens, openings and decals. Each is a face: a rectangle in XY, centred on its origin, that is seen from +Z. */
import { z } from 'zod';

import { ALIGNMENTS } from '../../assets/recipes';
import { choice, margin, span } from '../../field/parameters';
import { fileName } from '../../field/shapes/from-files/file-shape';
import { transformSchema } from '../../field/transform-schema';
import { FILE_LIMITS, LIMITS } from '../../limits';
import { brightness, color, share } from '../look/values';
import { ridingKeys } from '../motion/riding';
import { anyCase, keyed } from '../schema-parts';

function faceKeys(size: [number, number]): typeof PLACING & {
  size: z.ZodDefault<z.ZodTuple<[typeof span, typeof span], null>>;
} {
  return { size: z.tuple([span, span]).default(size).describe('Width and height.'), ...PLACING };
}

const PLACING = {
  position: transformSchema.position.describe('Of its centre.'),
  rotation: transformSchema.rotation.describe('It is seen from its +Z.'),
  ...ridingKeys,
  hidden: z.boolean().optional().describe('Leaves it out of the view and of play.'),
};

/** The editor offers the names in that section of the world. */
export function nameIn(section: string): z.ZodOptional<z.ZodString> {
  return z.string().meta({ names: section }).optional().describe(`One of \`${section}\`.`);
}

const writing = {
  text: z
    .string()
    .max(FILE_LIMITS.characters)
    .default('Text')
    .meta({ isMultiline: true, description: 'As large as fits. A `\\n` starts a new line.' }),
  font: fileName('font').optional().describe('Default: Inter SemiBold.'),
  align: choice(ALIGNMENTS).default('centre'),
};

const fit = choice(['contain', 'cover', 'stretch'])
  .default('contain')
  .describe("For a picture whose shape is not the screen's.");

const screenKeys = {
  luminance: brightness.default(300).meta({ unit: 'nits', description: 'Of its white.' }),
  color: color.default('#ffffff').describe('sRGB. It tints the picture.'),
  lights: z.boolean().default(true).describe('Whether it lights what is in front of it.'),
  ...faceKeys([1.6, 0.9]),
};

export const SCREEN_SCHEMAS = [
  keyed({ type: z.literal('camera'), camera: nameIn('cameras'), ...screenKeys }).describe(
    'What a camera films, through its own lens.',
  ),
  keyed({
    type: z.literal('image'),
    file: fileName('texture').optional(),
    fit,
    ...screenKeys,
  }).describe('A PNG or a JPEG.'),
  keyed({
    type: z.literal('video'),
    file: fileName('video').optional(),
    fit,
    ...screenKeys,
  }).describe('A WebM or an MP4, in a loop and without sound.'),
  keyed({ type: z.literal('color'), ...screenKeys }).describe('An even glow.'),
  keyed({
    type: z.literal('text'),
    ...writing,
    background: color.default('#000000').describe('sRGB.'),
    ...screenKeys,
  }).describe('Letters that glow.'),
  keyed({
    type: z.literal('pane'),
    pane: nameIn('shaderPanes'),
    pointer: z.boolean().default(false).describe('Whether the pane gets the pointer.'),
    fit,
    ...screenKeys,
  }).describe('A shader pane.'),
] as const;

export const screenSchema = anyCase('type', z.discriminatedUnion('type', SCREEN_SCHEMAS));

export const farWorld = fileName('world')
  .optional()
  .describe('Another world file. Default: this one.');

const leading = {
  to: z
    .string()
    .meta({ names: 'exits' })
    .optional()
    .describe(
      'The opening that it looks out of, or a spawn point or an empty that it stands on. In another world the default is where that starts.',
    ),
  world: farWorld,
};

const tint = (hex: string): z.ZodDefault<z.ZodString> =>
  color.default(hex).describe('sRGB. The share of light that it passes on.');

/** In metres. */
export const PORTAL_DEPTH = 0.8;

export const OPENING_SCHEMAS = [
  keyed({ type: z.literal('mirror'), color: tint('#f5f5f5'), ...faceKeys([1.2, 2]) }).describe(
    'Shows what is in front of it.',
  ),
  keyed({
    type: z.literal('window'),
    ...leading,
    color: tint('#ffffff'),
    ...faceKeys([1.6, 1.2]),
  }).describe('Shows another place.'),
  keyed({
    type: z.literal('portal'),
    ...leading,
    depth: margin
      .default(PORTAL_DEPTH)
      .describe('In play, its parent is hollow this far behind it, so that a wall lets bodies in.'),
    color: tint('#ffffff'),
    ...faceKeys([1.4, 2.4]),
  }).describe('Shows another place, and carries there whatever enters it.'),
] as const;

export const openingSchema = anyCase('type', z.discriminatedUnion('type', OPENING_SCHEMAS));

export const decalSchema = keyed({
  ...writing,
  color: color.default('#1c1c1c').describe('sRGB.'),
  opacity: share.default(1),
  depth: z
    .number()
    .positive()
    .max(LIMITS.metres)
    .default(0.1)
    .meta({ unit: 'm', description: 'It marks the surfaces within this of its plane.' }),
  ...faceKeys([1.6, 0.4]),
});

export type Screen = z.output<(typeof SCREEN_SCHEMAS)[number]>;
export type Opening = z.output<(typeof OPENING_SCHEMAS)[number]>;
export type Decal = z.output<typeof decalSchema>;
export type Face = Screen | Opening | Decal;
export type Writing = Pick<Decal, keyof typeof writing>;
