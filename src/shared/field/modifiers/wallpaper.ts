import { z } from 'zod';

import { type Affine, IDENTITY, mapDirection } from '../../geometry/affine';
import { enclosing, mapBox } from '../../geometry/box';
import { add, perAxis, subtract, type Vector } from '../../geometry/vector';
import { type Copies, defineCopy } from '../definition';
import { choice, metres, size, triple } from '../parameters';
import { boundsOn, copiesOn, type Grid, gridReaching } from '../parts/grid';
import { PLANE_GROUPS } from '../parts/plane-groups';
import { tiling, tilingBounds } from '../parts/tiling';

const PLANES = { xz: [0, 2], xy: [0, 1], zy: [2, 1] } as const;

const namesIn = <T extends object>(table: T): (keyof T & string)[] =>
  Object.keys(table) as (keyof T & string)[];

const parameters = {
  group: choice(namesIn(PLANE_GROUPS)).describe('In crystallographic notation.'),
  spacing: z
    .tuple([size, size])
    .describe("Along the plane's two axes. Groups from `p4` on use the first alone."),
  plane: choice(namesIn(PLANES)).default('xz').describe('In which the pattern lies.'),
  pivot: triple(metres)
    .default([0, 0, 0])
    .describe('A corner of a cell, which the copies turn about and are reflected through.'),
  bounds: tilingBounds,
};

/** The grid of cells, and the copies within one. */
function patternOf(own: z.output<z.ZodObject<typeof parameters>>): [Grid, Affine[]] {
  const [u, v] = PLANES[own.plane];
  const inPlane = (first: number, second: number): Vector =>
    perAxis((i) => (i === u ? first : i === v ? second : 0));
  const { aspect, symmetries } = PLANE_GROUPS[own.group];
  const [width, depth] = [own.spacing[0], aspect ? aspect * own.spacing[0] : own.spacing[1]];
  const motif = symmetries.map(([a, b, c, d, s, t]): Affine => {
    const linear = { ...IDENTITY, ['xyz'[u]]: inPlane(a, c), ['xyz'[v]]: inPlane(b, d) };
    const aboutPivot = subtract(own.pivot, mapDirection(linear, own.pivot));
    return { ...linear, origin: add(aboutPivot, inPlane(s * width, t * depth)) };
  });
  return [tiling(inPlane(width, depth), own.bounds), motif];
}

function joined(parts: readonly Copies[]): Copies {
  if (parts[0].isEndless) return parts[0];
  const count = parts.reduce((total, part) => total + part.count, 0);
  return { count, list: () => parts.flatMap((part) => part.list()) };
}

export const wallpaper = defineCopy({
  name: 'wallpaper',
  summary: 'Whole copies, turned and reflected over a plane by one of the 17 wallpaper groups.',
  parameters,
  all(own) {
    const [grid, motif] = patternOf(own);
    return joined(motif.map((copy) => copiesOn(grid, () => copy)));
  },
  reaching(own, solid, region) {
    const [grid, motif] = patternOf(own);
    return joined(
      motif.map((copy) => copiesOn(gridReaching(grid, mapBox(copy, solid), region), () => copy)),
    );
  },
  bounds(own, solid) {
    const [grid, motif] = patternOf(own);
    return boundsOn(grid, motif.map((copy) => mapBox(copy, solid)).reduce(enclosing));
  },
});
