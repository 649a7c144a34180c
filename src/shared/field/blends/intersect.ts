import { intersect as intersectBounds } from '../bounds';
import type { BlendDefinition } from '../definition';
import { cutTags, signedMinimum } from '../parts/booleans';

export const intersect: BlendDefinition = {
  name: 'intersect',
  summary: 'Keeps only what lies in the shape: `max(a, b)`.',
  adds: false,
  shapes: true,
  exposes: true,
  ...signedMinimum(-1, -1),
  tags: cutTags,
  bounds: intersectBounds,
};
