import type { z } from 'zod';

import { choice } from '../../field/parameters';
import { keyed } from '../schema-parts';
import { brightness, lightColor } from './values';

export const skySchema = keyed({
  type: choice(['uniform']),
  luminance: brightness.meta({ unit: 'nits' }),
  color: lightColor,
});

export type Sky = z.output<typeof skySchema>;
