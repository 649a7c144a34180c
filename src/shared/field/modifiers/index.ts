import type { ModifierDefinition } from '../definition';
import { dilate } from './dilate';
import { mirror } from './mirror';
import { onion } from './onion';
import { radial } from './radial';
import { repeat } from './repeat';
import { twist } from './twist';

export const MODIFIERS: readonly ModifierDefinition[] = [
  mirror,
  repeat,
  radial,
  twist,
  onion,
  dilate,
];
