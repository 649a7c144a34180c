import type { SeamDefinition } from '../definition';
import { round } from './round';
import { sharp } from './sharp';

export const SEAMS: readonly SeamDefinition[] = [sharp, round];
