import { z } from 'zod';

import { reachFromYAxis } from '../../geometry/box';
import { hypot, squared } from '../../geometry/portable';
import { clamp, perAxis } from '../../geometry/vector';
import { defineWarp, type Numbers } from '../definition';
import { LENGTH, RATIO } from '../maths/scalar';
import { AXES, choice, span } from '../parameters';
import { ALONG } from '../parts/along-axis';

const FIELDS = { length: LENGTH, change: RATIO };

function scaleAt({ length, change }: Numbers<keyof typeof FIELDS>, y: number): number {
  return 1 + change * clamp(y / length + 0.5, 0, 1);
}

export const taper = defineWarp({
  name: 'taper',
  summary: 'Narrows or widens the solid evenly along an axis.',
  parameters: {
    factor: z
      .number()
      .min(0.05)
      .max(20)
      .describe('The scale across the axis at the upper end. At the lower it is 1.'),
    length: span.describe('Of the part that tapers, centred on the origin.'),
    axis: choice(AXES).default('y'),
  },
  fields: FIELDS,
  pack: ({ factor, length }) => ({ length, change: factor - 1 }),
  axes: ({ axis }) => ALONG[axis],
  warp([x, y, z], { length, change }) {
    const scale = y.over(length).plus(0.5).clamp(0, 1).times(change).plus(1);
    return [x.over(scale), y, z.over(scale)];
  },
  bounds(fields, { min, max }) {
    const scales = [scaleAt(fields, min[1]), scaleAt(fields, max[1])];
    return {
      min: perAxis((i) => (i === 1 ? min[i] : Math.min(...scales.map((scale) => scale * min[i])))),
      max: perAxis((i) => (i === 1 ? max[i] : Math.max(...scales.map((scale) => scale * max[i])))),
    };
  },
  lipschitz(fields, region) {
    const [lower, upper] = [scaleAt(fields, region.min[1]), scaleAt(fields, region.max[1])];
    const stretch = 1 / Math.min(lower, upper);
    const slope = lower === upper ? 0 : Math.abs(fields.change) / fields.length;
    const shear = slope * reachFromYAxis(region) * squared(stretch);
    // The larger singular value of [[stretch, shear], [0, 1]].
    return (hypot(stretch + 1, shear) + hypot(stretch - 1, shear)) / 2;
  },
});
