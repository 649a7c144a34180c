import type { BlendDefinition } from '../definition';
import { intersect } from './intersect';
import { paint } from './paint';
import { subtract } from './subtract';
import { union } from './union';
import { xor } from './xor';

export const BLENDS: readonly BlendDefinition[] = [union, subtract, intersect, xor, paint];
