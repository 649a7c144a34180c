import type { Heights } from '../../../assets/digests';
import { steppedDown } from '../../../assets/recipes';
import { hypot } from '../../../geometry/portable';
import { LENGTH, RATIO, type Scalar } from '../../maths/scalar';
import { size } from '../../parameters';
import { around, product } from '../../parts/extent';
import { defineFileShape, fileName } from './file-shape';
import { interpolated, SAMPLE_COLUMNS } from './interpolation';

/** Of the height, if no base is given. */
const BASE = 0.1;

/** In cells of the bake: pixels that lie closer than half of this are averaged. */
const SPACING = 1;

interface Sizes {
  readonly width: number;
  readonly depth?: number;
  readonly height: number;
  readonly base?: number;
}

function extentOf(
  { aspect }: Heights,
  sizes: Sizes,
): Record<'halfX' | 'halfZ' | 'height' | 'base', number> {
  const { width, height, depth = width * aspect, base = BASE * height } = sizes;
  return { halfX: width / 2, halfZ: depth / 2, height, base };
}

/** The cell that a coordinate falls in, and the way through it. */
function placeOf(metres: Scalar, half: Scalar, samples: Scalar): [cell: Scalar, share: Scalar] {
  const along = metres
    .clamp(half.negated(), half)
    .over(half)
    .plus(1)
    .times(samples.minus(1).times(0.5));
  const cell = along.floor().clamp(0, samples.minus(2));
  return [cell, along.minus(cell)];
}

export const heightmap = defineFileShape({
  name: 'heightmap',
  summary:
    "A slab in XZ whose top follows a PNG's greys. Black is at y = 0, and the picture's top towards -Z.",
  parameters: {
    file: fileName('image').describe('A `.png`.'),
    width: size.describe('Along X.'),
    depth: size.optional().describe("Along Z. Default: in the picture's proportions."),
    height: size.describe('Of white.'),
    base: size.optional().describe('The thickness under black. Default: a tenth of the height.'),
  },
  file: {
    key: 'file',
    kind: 'image',
    recipe({ width, depth }, cell) {
      const samples = (metres: number): number => 1 + 1 / steppedDown((SPACING * cell) / metres);
      return {
        product: 'heights' as const,
        columns: samples(width),
        rows: depth && samples(depth),
      };
    },
  },
  fields: {
    halfX: LENGTH,
    halfZ: LENGTH,
    height: LENGTH,
    base: LENGTH,
    columns: RATIO,
    rows: RATIO,
  },
  columns: SAMPLE_COLUMNS,
  storesRows: true,
  lipschitz: 1,
  pack(heights, sizes) {
    const { table, columns, rows, steps } = heights;
    const extent = extentOf(heights, sizes);
    const alongX = (extent.height * steps[0] * (columns - 1)) / (2 * extent.halfX);
    const alongZ = (extent.height * steps[1] * (rows - 1)) / (2 * extent.halfZ);
    return [
      {
        fields: { ...extent, columns, rows },
        stored: table,
        lipschitz: hypot(1, alongX, alongZ),
      },
    ];
  },
  bounds(heights, sizes, level) {
    const { halfX, halfZ, height, base } = extentOf(heights, sizes);
    return around(
      { min: [-halfX, -base, -halfZ], max: [halfX, height * heights.highest, halfZ] },
      level,
    );
  },
  support(heights, sizes, [x, y, z]) {
    const { table, columns, rows } = heights;
    const { halfX, halfZ, height, base } = extentOf(heights, sizes);
    return table.reduce(
      (most, grey, i) => {
        const across = (2 * (i % columns)) / (columns - 1) - 1;
        const along = (2 * Math.floor(i / columns)) / (rows - 1) - 1;
        return Math.max(most, x * halfX * across + y * height * grey + z * halfZ * along);
      },
      Math.abs(x) * halfX - y * base + Math.abs(z) * halfZ,
    );
  },
  distance([x, y, z], { halfX, halfZ, height, base, columns, rows }, table) {
    const [column, across] = placeOf(x, halfX, columns);
    const [row, along] = placeOf(z, halfZ, rows);
    const grey = interpolated(table, row.times(columns).plus(column), [
      [1, across],
      [columns, along],
    ]);
    const upright = y.minus(height.times(grey)).max(y.plus(base).negated());
    return product(x.abs().minus(halfX), upright, z.abs().minus(halfZ));
  },
});
