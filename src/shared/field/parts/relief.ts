/**
 * What a groove and an emboss share: the surface of `a` stands `height` farther out inside a mask.
 *
 * Raised, that is `min(a, max(a - height, mask))`. Sunk, it is the same with `a` and the result
 * negated. The seam shapes both the foot and the rim of the wall.
 */
import type { BlendDefinition, DistanceMap } from '../definition';
import { LENGTH, type Scalar } from '../maths/scalar';
import { minimumOf, tagOr, turn } from './booleans';

/** `half` is half the width of a mask that has one. */
const FIELDS = { height: LENGTH, half: LENGTH };

/** @param mask Makes the mask of `b`. */
export function relief(mask: DistanceMap): Omit<BlendDefinition, 'name' | 'summary' | 'pack'> {
  const upright = (x: Scalar, height: Scalar): Scalar => x.times(height.below(0).choose(-1, 1));
  return {
    adds: false,
    shapes: true,
    exposes: true,
    ignores: 'above',
    fields: FIELDS,
    // Any wider, and the seam at the foot would raise the top too.
    widestSeam: ({ height }) => Math.abs(height),
    lift: ({ fields }) => Math.max(fields.height, 0),
    carry: ({ seam, fields }) => Math.abs(fields.height) + fields.half + seam.width,
    distance(a, b, min, fields) {
      const base = upright(a, fields.height);
      const raised = min(
        fields.height.abs().minus(base),
        mask.distance(b, fields).negated(),
      ).negated();
      return upright(min(base, raised), fields.height);
    },
    tags(a, b, tie, fields) {
      const isMoved = mask
        .distance(b.distance, fields)
        .plus(tie)
        .below(upright(a.distance, fields.height));
      const own = fields.height.below(0).choose(a.body, a.surface);
      return { surface: isMoved.choose(tagOr(b.body, own), a.surface), body: a.body };
    },
    bounds: (a) => a,
    forward(a, b, { seam, fields }) {
      const [sign, height] = [fields.height < 0 ? -1 : 1, Math.abs(fields.height)] as const;
      mask.forward(b, fields);
      turn(a, sign);
      a.low = minimumOf(seam, a.low, -minimumOf(seam, height - a.low, -b.low));
      a.high = minimumOf(seam, a.high, -minimumOf(seam, height - a.high, -b.high));
      turn(a, sign);
    },
    backward(a, b, needed, { seam, fields }, tie) {
      const [sign, height] = [fields.height < 0 ? -1 : 1, Math.abs(fields.height)] as const;
      const [low, high] = sign > 0 ? [needed.low, needed.high] : [-needed.high, -needed.low];
      turn(a, sign);
      b.low = Math.max(a.low, low) - height - seam.width - tie;
      b.high = Math.min(a.high, high) + seam.width;
      mask.backward(b, fields);
      a.low = low;
      a.high = high + height;
      turn(a, sign);
    },
  };
}
