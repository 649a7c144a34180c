import type { BlendDefinition } from '../definition';
import { cutTags, signedMinimum } from '../parts/booleans';

export const subtract: BlendDefinition = {
  name: 'subtract',
  summary: 'Carves the shape out: `max(a, -b)`.',
  adds: false,
  shapes: true,
  exposes: true,
  ...signedMinimum(-1, 1),
  tags: (a, b, tie) => cutTags(a, { ...b, distance: b.distance.negated() }, tie),
  bounds: (a) => a,
};
