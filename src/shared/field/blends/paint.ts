import type { BlendDefinition } from '../definition';
import { tagOr } from '../parts/booleans';

export const paint: BlendDefinition = {
  name: 'paint',
  summary: "Leaves the solid as it is, and gives it the shape's material inside the shape.",
  adds: false,
  shapes: false,
  exposes: true,
  ignores: 'above',
  isSeamless: true,
  distance: (a) => a,
  tags(a, b, tie) {
    const inside = b.distance.below(tie);
    return {
      surface: inside.choose(tagOr(b.body, a.surface), a.surface),
      body: inside.choose(tagOr(b.body, a.body), a.body),
    };
  },
  bounds: (a) => a,
  forward: () => undefined,
  backward(a, b, needed, _joint, tie) {
    a.low = needed.low;
    a.high = needed.high;
    b.low = b.high = tie;
  },
};
