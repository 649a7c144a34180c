import type { BlendDefinition } from '../definition';
import { relief } from '../parts/relief';
import { wall } from '../parts/wall';

export const groove: BlendDefinition = {
  name: 'groove',
  summary:
    "Cuts a channel `blendWidth` wide and `blendDepth` deep where the shape's surface crosses " +
    "the solid's. A negative depth raises a rib.",
  reads: ['blendWidth', 'blendDepth'],
  pack: ({ blendWidth, blendDepth }) => ({ height: -blendDepth, half: blendWidth / 2 }),
  ...relief(wall),
};
