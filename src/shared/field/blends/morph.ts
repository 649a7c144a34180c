import { unite } from '../bounds';
import type { BlendDefinition, Interval } from '../definition';
import { literal, RATIO } from '../maths/scalar';
import { tagOr } from '../parts/booleans';

/** The values of an operand with this weight that, with the other's share, can give `needed`. */
function neededOf(weight: number, other: Interval, needed: Interval): Interval {
  if (weight === 0) return { low: -Infinity, high: Infinity };
  return {
    low: (needed.low - (1 - weight) * other.high) / weight,
    high: (needed.high - (1 - weight) * other.low) / weight,
  };
}

export const morph: BlendDefinition = {
  name: 'morph',
  summary:
    'A solid part of the way to the shape: `(1 - blendMix) a + blendMix b`. From halfway on it has ' +
    "the shape's material.",
  adds: false,
  shapes: true,
  exposes: true,
  ignores: 'neither',
  isSeamless: true,
  reads: ['blendMix'],
  fields: { mix: RATIO },
  pack: ({ blendMix }) => ({ mix: blendMix }),
  carry: () => Infinity,
  distance: (a, b, _min, { mix }) => a.times(literal(1).minus(mix)).plus(b.times(mix)),
  tags: (a, b, _tie, { mix }) => ({
    surface: mix.below(0.5).choose(a.surface, tagOr(b.surface, a.surface)),
    body: mix.below(0.5).choose(a.body, tagOr(b.body, a.body)),
  }),
  bounds: unite,
  forward(a, b, { fields: { mix } }) {
    a.low = (1 - mix) * a.low + mix * b.low;
    a.high = (1 - mix) * a.high + mix * b.high;
  },
  backward(a, b, needed, { fields: { mix } }) {
    const ofFirst = neededOf(1 - mix, b, needed);
    // With no share, `b` gives no tags either, so none of its values is needed.
    Object.assign(b, mix === 0 ? { low: -Infinity, high: -Infinity } : neededOf(mix, a, needed));
    Object.assign(a, ofFirst);
  },
};
