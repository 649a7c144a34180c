import { z } from 'zod';

import { TONE_CURVES } from '../../protocol/display';
import { keyed } from '../schema-parts';
import { enabled, share } from './values';

export const EV_RANGE = { least: -20, most: 40 };

export const ev = z.number().min(EV_RANGE.least).max(EV_RANGE.most).meta({
  unit: 'EV',
  description:
    'A fixed exposure, at ISO 100: 15 suits noon, 7 a room and 1 a lamp-lit street. Default: metered.',
});

export const compensation = z
  .number()
  .min(-10)
  .max(10)
  .meta({ unit: 'stops', description: 'Brightens the picture, or darkens it if negative.' });

export const exposureSchema = keyed({
  enabled: enabled(true),
  ev: ev.optional(),
  compensation: compensation.default(0),
  darkness: share
    .default(0.25)
    .describe('How much of the dimness below room light the meter leaves, so that night is dark.'),
  seconds: z.number().min(0).max(30).default(0.4).meta({
    unit: 's',
    description: 'To get most of the way used to more light. The dark takes twice as long.',
  }),
  local: share.default(0.25).describe('Lifts what lies in shade, and holds back what is glaring.'),
  tone: z
    .enum(TONE_CURVES)
    .default('neutral')
    .describe('`neutral` keeps colours true, `filmic` has more contrast, and `none` clips.'),
  sharpen: share.optional().describe('Default: 0.2, and none at `low` quality.'),
});

export type ExposureSettings = z.output<typeof exposureSchema>;
