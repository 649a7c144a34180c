import type { BlendDefinition } from '../definition';
import { emboss } from './emboss';
import { groove } from './groove';
import { intersect } from './intersect';
import { morph } from './morph';
import { paint } from './paint';
import { pipe } from './pipe';
import { subtract } from './subtract';
import { union } from './union';
import { xor } from './xor';

export const BLENDS: readonly BlendDefinition[] = [
  union,
  subtract,
  intersect,
  xor,
  paint,
  groove,
  pipe,
  emboss,
  morph,
];
