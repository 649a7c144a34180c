/**
 * Cuts joints along the borders between the cells of scattered points, one in each cube of a lattice.
 *
 * The 27 cubes around a place hold every point within `reach` of it. Distances are capped at that, so
 * the pattern is continuous although it looks no farther.
 */
import { z } from 'zod';

import { randomFrom } from '../../geometry/scramble';
import { perAxis } from '../../geometry/vector';
import { defineDisplacement } from '../definition';
import { dot, LENGTH, length, literal, PER_METRE, RATIO, type Scalar } from '../maths/scalar';
import { choice, margin, span, seed, stretch } from '../parameters';
import { axisHash, hashKey, randomsOf } from '../parts/hash';

const STEPS = [-1, 0, 1];
const NEIGHBOURS = STEPS.flatMap((stepX) => STEPS.map((stepZ) => ({ stepX, stepZ })));

/** As shares of `size`. */
const WIDTHS = { stones: 0.4, cracks: 0.12 };

/** Keeps the three least, in order. */
function inserted([first, second, third]: Scalar[], value: Scalar): Scalar[] {
  const loser = first.max(value);
  return [first.min(value), second.min(loser), third.min(second.max(loser))];
}

export const cells = defineDisplacement({
  name: 'cells',
  summary: 'Cuts the surface into irregular cells: cobbles, or cracked mud.',
  parameters: {
    style: choice(['stones', 'cracks'])
      .default('stones')
      .describe('`stones` are rounded, and `cracks` leave flat plates with sharp rims.'),
    size: span.describe('Of a cell.'),
    depth: margin.describe('Of the joints. The cells keep the surface where it was.'),
    joint: z
      .number()
      .min(0.01)
      .max(1)
      .optional()
      .describe(
        `A joint's width, as a share of \`size\`. Default ${WIDTHS.stones} for stones, ${WIDTHS.cracks} for cracks.`,
      ),
    irregularity: z.number().min(0).max(1).default(0.8).describe('At 0 the cells are cubes.'),
    stretch,
    seed,
  },
  fields: {
    perX: PER_METRE,
    perY: PER_METRE,
    perZ: PER_METRE,
    keyX: RATIO,
    keyY: RATIO,
    keyZ: RATIO,
    irregularity: RATIO,
    width: RATIO,
    rounding: RATIO,
    depth: LENGTH,
  },
  columns: { stepX: RATIO, stepZ: RATIO },
  pack(own) {
    const { style, depth, irregularity, joint: width = WIDTHS[style] } = own;
    const [perX, perY, perZ] = own.stretch.map((factor) => 1 / (own.size * factor));
    const random = randomFrom(own.seed);
    const [keyX, keyY, keyZ] = perAxis(() => hashKey(random()));
    const rounding = Number(style === 'stones');
    // A difference of two distances has a slope of 2. Rounding joins two of them, and squares that.
    const slope = (rounding ? 4 * Math.SQRT2 : 2) / width;
    return {
      fields: { perX, perY, perZ, keyX, keyY, keyZ, irregularity, width, rounding, depth },
      rows: NEIGHBOURS,
      lipschitz: depth * slope * Math.max(perX, perY, perZ),
    };
  },
  range: ({ depth }) => ({ low: 0, high: depth }),
  distance(point, fields, neighbours) {
    const { irregularity, width, rounding, depth } = fields;
    const [frequencies, keys] = [
      [fields.perX, fields.perY, fields.perZ],
      [fields.keyX, fields.keyY, fields.keyZ],
    ];
    const place = point.map((coordinate, axis) => coordinate.times(frequencies[axis]));
    const own = place.map((coordinate) => coordinate.plus(0.5).floor());
    const beside = (axis: number, step: Scalar | number): { hash: Scalar; offset: Scalar } => ({
      hash: axisHash(own[axis].plus(step), axis, keys[axis]),
      offset: place[axis].minus(own[axis]).minus(step).plus(irregularity.times(0.5)),
    });
    const layers = STEPS.map((step) => beside(1, step));
    const reach = literal(1.5).minus(irregularity.times(0.5));
    const squares = neighbours.fold(
      STEPS.map(() => reach.times(reach)),
      (least, { stepX, stepZ }) => {
        const [x, z] = [beside(0, stepX), beside(2, stepZ)];
        const column = x.hash.plus(z.hash);
        return layers.reduce((nearest, y) => {
          const randoms = randomsOf(column.plus(y.hash), 3);
          const away = [x, y, z].map(({ offset }, i) =>
            offset.minus(randoms[i].times(irregularity)),
          );
          return inserted(nearest, dot(away, away));
        }, least);
      },
    );
    const [first, ...others] = squares.map((square) => square.sqrt());
    const [border, corner] = others.map((other) =>
      literal(1).minus(other.minus(first).over(width)).max(0),
    );
    const both = length(border, corner).min(1);
    return rounding.below(0.5).choose(border, both.times(both)).times(depth);
  },
});
