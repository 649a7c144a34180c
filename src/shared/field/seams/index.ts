import type { SeamDefinition } from '../definition';
import { chamfer } from './chamfer';
import { round } from './round';
import { sharp } from './sharp';
import { stairs } from './stairs';

/** Those that a node's `edge` can name. */
export const EDGES: readonly SeamDefinition[] = [round, chamfer, stairs];

export const SEAMS: readonly SeamDefinition[] = [sharp, ...EDGES];
