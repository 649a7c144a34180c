import { z } from 'zod';

import { choice } from '../../field/parameters';
import { LIMITS } from '../../limits';
import { share } from '../look/values';
import { anyCase, keyed } from '../schema-parts';
import { nameIn } from './faces';

/** The editor's parallel views, each of which keeps a camera of its own. */
export const SIDES = ['top', 'front', 'side'] as const;
export type Side = (typeof SIDES)[number];

const side = z.number().min(0.01).max(1);

const rect = z
  .tuple([share, share, side, side])
  .default([0, 0, 1, 1])
  .describe("Left, top, width and height, as shares of the view's. Later panes lie on top.");

export const PANE_SCHEMAS = [
  keyed({
    type: z.literal('seat'),
    seat: z.int().min(1).max(LIMITS.seats).default(1),
    rect,
  }).describe("A player's view. Outside play, seat 1 is the editor's own."),
  keyed({ type: z.literal('camera'), camera: nameIn('cameras'), rect }).describe('A camera.'),
  keyed({ type: z.literal('parallel'), from: choice(SIDES).default('top'), rect }).describe(
    'A drawing of the world along an axis, which can be panned and zoomed.',
  ),
  keyed({ type: z.literal('pane'), pane: nameIn('shaderPanes'), rect }).describe(
    'A shader pane, which gets the pointer.',
  ),
] as const;

export const layoutSchema = keyed({
  panes: z
    .array(anyCase('type', z.discriminatedUnion('type', PANE_SCHEMAS)))
    .min(1)
    .max(LIMITS.panes),
  seconds: z
    .number()
    .min(0)
    .max(60)
    .default(0.3)
    .meta({ unit: 's', description: 'In which the panes glide to their places.' }),
});

export type Layout = z.output<typeof layoutSchema>;
export type Pane = Layout['panes'][number];
export type Rect = Pane['rect'];
