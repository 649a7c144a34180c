/** Copies on a rectangular grid, found by arithmetic however many there are. */
import { type Affine, IDENTITY } from '../../geometry/affine';
import type { Box } from '../../geometry/box';
import { add, perAxis, type Vector } from '../../geometry/vector';
import { LIMITS } from '../../limits';
import { Refusal } from '../../refusal';
import { bounded, type Bounds, type HalfSpace } from '../bounds';
import type { Copies } from '../definition';

/** The points `index × spacing`, for each index from `first` to `last`. Those two may be infinite. */
export interface Grid {
  readonly spacing: Vector;
  readonly first: Vector;
  readonly last: Vector;
}

const ENDLESS: Copies = {
  count: LIMITS.instructions,
  isEndless: true,
  list() {
    throw new Refusal('copies without end cannot all be listed. Give their modifier "bounds".');
  },
};

/** @param copy What stands at a point, before it is moved there. */
export function copiesOn(
  { spacing, first, last }: Grid,
  copy: (index: Vector) => Affine = () => IDENTITY,
): Copies {
  const [across, up, deep] = perAxis((i) => Math.max(last[i] - first[i] + 1, 0));
  const count = across && up && deep && across * up * deep;
  if (!Number.isFinite(count)) return ENDLESS;
  const nth = (n: number): Affine => {
    const steps = [n % across, Math.floor(n / across) % up, Math.floor(n / (across * up))];
    const index = perAxis((i) => first[i] + steps[i]);
    const own = copy(index);
    return { ...own, origin: perAxis((i) => own.origin[i] + index[i] * spacing[i]) };
  };
  return { count, list: () => Array.from({ length: count }, (_, n) => nth(n)) };
}

/** The points from which `solid` touches `region`. */
export function gridReaching({ spacing, first, last }: Grid, solid: Box, region: Box): Grid {
  const steps = (i: number): number[] => {
    const [least, most] = [region.min[i] - solid.max[i], region.max[i] - solid.min[i]];
    if (spacing[i] === 0)
      return least <= 0 && most >= 0 ? [first[i], last[i]] : [first[i], first[i] - 1];
    const ends = [least / spacing[i], most / spacing[i]];
    return [Math.ceil(Math.min(...ends)), Math.floor(Math.max(...ends))];
  };
  const ranges = [0, 1, 2].map(steps);
  return {
    spacing,
    first: perAxis((i) => Math.max(ranges[i][0], first[i])),
    last: perAxis((i) => Math.min(ranges[i][1], last[i])),
  };
}

/** Of `solid` at every point. */
export function boundsOn({ spacing, first, last }: Grid, solid: Box): Bounds {
  const moves = (i: number): number[] => [first[i] * spacing[i], last[i] * spacing[i]];
  const min = add(
    solid.min,
    perAxis((i) => Math.min(...moves(i))),
  );
  const max = add(
    solid.max,
    perAxis((i) => Math.max(...moves(i))),
  );
  const limited = [0, 1, 2].filter((i) => Number.isFinite(min[i]));
  if (limited.length === 3) return bounded({ min, max });
  const within = limited.flatMap((axis): HalfSpace[] => [
    { normal: perAxis((i) => Number(i === axis)), offset: max[axis] },
    { normal: perAxis((i) => -Number(i === axis)), offset: -min[axis] },
  ]);
  return { state: 'unbounded', within };
}
