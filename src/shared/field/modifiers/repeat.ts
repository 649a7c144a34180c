import { z } from 'zod';

import { type Affine, IDENTITY } from '../../geometry/affine';
import { enclosing } from '../../geometry/box';
import { add, perAxis, type Vector } from '../../geometry/vector';
import { LIMITS } from '../../limits';
import { type Copies, defineCopy } from '../definition';
import { metres, triple } from '../parameters';

/** The copies numbered from `first` to `last` on each axis. */
function block(spacing: Vector, first: Vector, last: Vector): Copies {
  const [across, up, deep] = perAxis((i) => Math.max(last[i] - first[i] + 1, 0));
  const copy = (n: number): Affine => {
    const index = [n % across, Math.floor(n / across) % up, Math.floor(n / (across * up))];
    return { ...IDENTITY, origin: perAxis((i) => (first[i] + index[i]) * spacing[i]) };
  };
  const count = across * up * deep;
  return { count, list: () => Array.from({ length: count }, (_, n) => copy(n)) };
}

/** Copies with no space between them are one. */
function lastOf(spacing: Vector, count: Vector): Vector {
  return perAxis((i) => (spacing[i] === 0 ? 0 : count[i] - 1));
}

export const repeat = defineCopy({
  name: 'repeat',
  summary: 'Copies at 0, 1, … `count - 1` spacings. Each is whole, wherever it reaches.',
  parameters: {
    spacing: triple(metres),
    count: triple(z.int().min(1).max(LIMITS.repeatCount)),
  },
  all: ({ spacing, count }) => block(spacing, [0, 0, 0], lastOf(spacing, count)),
  reaching({ spacing, count }, solid, region) {
    const last = lastOf(spacing, count);
    const steps = (i: number): number[] =>
      [region.min[i] - solid.max[i], region.max[i] - solid.min[i]].map((move) =>
        spacing[i] === 0 ? Math.sign(move) : move / spacing[i],
      );
    return block(
      spacing,
      perAxis((i) => Math.max(Math.ceil(Math.min(...steps(i))), 0)),
      perAxis((i) => Math.min(Math.floor(Math.max(...steps(i))), last[i])),
    );
  },
  bounds({ spacing, count }, solid) {
    const move = perAxis((i) => spacing[i] * (count[i] - 1));
    return enclosing(solid, { min: add(solid.min, move), max: add(solid.max, move) });
  },
});
