import type { BlendDefinition } from '../definition';
import { relief } from '../parts/relief';

export const emboss: BlendDefinition = {
  name: 'emboss',
  summary:
    "Raises the solid's surface by `blendDepth` inside the shape. A negative depth engraves it.",
  reads: ['blendDepth'],
  pack: ({ blendDepth }) => ({ height: blendDepth, half: 0 }),
  ...relief({ distance: (b) => b, forward: () => undefined, backward: () => undefined }),
};
