import { hypot } from '../../geometry/portable';
import type { BlendDefinition } from '../definition';
import { LENGTH, length } from '../maths/scalar';
import { absolute, minimumOf, tagOr } from '../parts/booleans';

export const pipe: BlendDefinition = {
  name: 'pipe',
  summary:
    "Adds a round bead `blendWidth` across where the shape's surface crosses the solid's: " +
    '`min(a, √(a² + b²) - blendWidth / 2)`.',
  adds: false,
  shapes: true,
  exposes: true,
  ignores: 'above',
  reads: ['blendWidth'],
  fields: { radius: LENGTH },
  pack: ({ blendWidth }) => ({ radius: blendWidth / 2 }),
  lift: ({ seam, fields }) => fields.radius + seam.width,
  carry: ({ seam, fields }) => fields.radius + seam.width,
  lipschitz: hypot,
  distance: (a, b, min, { radius }) => min(a, length(a, b).minus(radius)),
  tags(a, b, tie, { radius }) {
    const isBead = length(a.distance, b.distance).minus(radius).plus(tie).below(a.distance);
    return { surface: isBead.choose(tagOr(b.body, a.surface), a.surface), body: a.body };
  },
  bounds: (a) => a,
  forward(a, b, { seam, fields: { radius } }) {
    const { low, high } = a;
    absolute(a);
    absolute(b);
    a.low = minimumOf(seam, low, hypot(a.low, b.low) - radius);
    a.high = minimumOf(seam, high, hypot(a.high, b.high) - radius);
  },
  backward(a, b, needed, { seam, fields: { radius } }) {
    b.high = Math.max(Math.min(a.high, needed.high) + seam.width + radius, 0);
    b.low = -b.high;
    a.low = needed.low;
    a.high = needed.high + seam.width + radius;
  },
};
