/** A circle's arc from the rim to each pole, turned about Y. As a profile it would have facets. */
import { hypot } from '../../geometry/portable';
import { defineShape, type Numbers } from '../definition';
import { LENGTH, length, RATIO } from '../maths/scalar';
import { size } from '../parameters';
import { aroundCentre } from '../parts/extent';

/**
 * The two arcs meet `tip` from the centre, and bulge by `bulge` between. `sine` and `cosine` are of
 * the angle through which each turns from its middle. `tall` is 1 if the tips lie on the axis.
 */
const FIELDS = { tip: LENGTH, bulge: LENGTH, arc: LENGTH, sine: RATIO, cosine: RATIO, tall: RATIO };

function arcOf(lens: { radius: number; thickness: number }): Numbers<keyof typeof FIELDS> {
  const [bulge, tip] = [lens.radius, lens.thickness / 2].sort((a, b) => a - b);
  const arc = (tip * tip + bulge * bulge) / (2 * bulge);
  const tall = Number(tip > lens.radius);
  return { tip, bulge, arc, sine: tip / arc, cosine: 1 - bulge / arc, tall };
}

export const lens = defineShape({
  name: 'lens',
  summary:
    'Two spherical caps that meet in a rim in XZ. Thicker than it is wide, it is a pointed spindle.',
  parameters: { radius: size.describe('Of the rim.'), thickness: size.describe('Along Y.') },
  fields: FIELDS,
  lipschitz: 1,
  pack: (parameters) => [{ fields: arcOf(parameters) }],
  bounds: ({ radius, thickness }, level) => aroundCentre([radius, thickness / 2, radius], level),
  support(parameters, [x, y, z]) {
    const { tip, bulge, arc, sine, tall } = arcOf(parameters);
    const parts = [hypot(x, z), Math.abs(y)];
    const [along, across] = tall ? parts.reverse() : parts;
    return along > sine ? tip * along : arc - (arc - bulge) * across;
  },
  distance([x, y, z], { tip, bulge, arc, sine, cosine, tall }) {
    const [out, up] = [length(x, z), y.abs()];
    const [along, across] = [tall.below(0.5).choose(out, up), tall.below(0.5).choose(up, out)];
    const [past, above] = [along.minus(tip), across.minus(bulge)];
    // The distance to the arc's centre less its radius, in a form that a flat lens does not cancel.
    const excess = along.times(along).plus(above.times(above.plus(arc.times(2))));
    const face = excess.over(length(along, above.plus(arc)).plus(arc));
    return across.times(sine).below(past.times(cosine)).choose(length(past, across), face);
  },
});
