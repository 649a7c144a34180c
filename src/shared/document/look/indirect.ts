import { z } from 'zod';

import { keyed } from '../schema-parts';
import { enabled } from './values';

export const indirectSchema = keyed({
  enabled: enabled(true),
  spacing: z.number().min(0.001).max(1000).optional().meta({
    unit: 'm',
    description:
      'Between the finest probes. Less gives more detail, over less of the world. Default: 1 m, and less in a small world.',
  }),
});
