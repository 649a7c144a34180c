/** What a creation says of its motion. None of it has a part in a bake. */
import { z } from 'zod';

import { span } from '../../field/parameters';
import { point } from '../look/values';
import { keyed } from '../schema-parts';
import { keysSchema, repeatSchema, seconds } from './keys';

export const slotSchema = keyed({
  parent: z.string().optional().describe('The slot that this one rides.'),
  pivot: point
    .default([0, 0, 0])
    .describe("What it turns and scales about, in the creation's frame at rest."),
});

export const clipSchema = keyed({
  duration: seconds.positive().optional().describe('Default: until its last key.'),
  repeat: repeatSchema.describe('At its end it starts again, runs backwards, or stops.'),
  tracks: z
    .record(z.string(), keysSchema)
    .default({})
    .describe('By slot: its keys. A slot without any rests on its parent.'),
});

export const skinSchema = keyed({
  width: span
    .default(0.1)
    .describe(
      "In the creation's metres. Members share the surface where they are this near to a tie.",
    ),
});

export const rigKeys = {
  slots: z
    .record(z.string(), slotSchema)
    .optional()
    .describe(
      'By name. Frames that move, which nodes, placements, lights, paints and fog can ride.',
    ),
  clips: z
    .record(z.string(), clipSchema)
    .optional()
    .describe('By name. Keyframed poses of the slots, which a placement plays.'),
};

export const riderNodeKeys = {
  slot: z
    .string()
    .optional()
    .describe(
      "One of the creation's `slots`. The node rides it as a bake group or, within a skin, as a member.",
    ),
  skin: skinSchema
    .meta({ id: 'skin' })
    .optional()
    .describe(
      '`{width}`, on a group: a bake group that bends with the nodes in it that have a `slot`.',
    ),
};

export type Slot = z.output<typeof slotSchema>;
export type Clip = z.output<typeof clipSchema>;
export type SkinSettings = z.output<typeof skinSchema>;
