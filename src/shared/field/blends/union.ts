import { unite } from '../bounds';
import type { BlendDefinition } from '../definition';
import { nearerTags, signedMinimum } from '../parts/booleans';

export const union: BlendDefinition = {
  name: 'union',
  summary: 'Adds the shape: `min(a, b)`.',
  adds: true,
  shapes: true,
  exposes: false,
  ...signedMinimum(1, 1),
  tags: nearerTags,
  bounds: unite,
};
