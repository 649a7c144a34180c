import { z } from 'zod';

import { type Affine, affineOf } from '../../geometry/affine';
import {
  type Box,
  centredBox,
  cornersOf,
  enclosing,
  mapBox,
  sweptAboutY,
} from '../../geometry/box';
import { randomFrom } from '../../geometry/scramble';
import { add, magnitude, ORIGIN, perAxis, subtract, type Vector } from '../../geometry/vector';
import { LIMITS } from '../../limits';
import { defineCopy } from '../definition';
import { degrees, margin, metres, seed, triple } from '../parameters';
import { boundsOn, copiesOn, type Grid, gridReaching } from '../parts/grid';

const parameters = {
  spacing: triple(metres),
  count: triple(z.int().min(1).max(LIMITS.repeatCount)),
  shift: triple(margin).default([0, 0, 0]).describe('The most that a copy moves, either way.'),
  turn: triple(degrees(0, 180))
    .default([0, 0, 0])
    .describe('The most that it turns about each axis, either way.'),
  shrink: z
    .number()
    .min(0)
    .max(0.9)
    .default(0)
    .describe('The most that it shrinks, as a share of its size.'),
  seed,
};

type Jitter = z.output<z.ZodObject<typeof parameters>>;

function gridOf({ spacing, count }: Jitter): Grid {
  return { spacing, first: ORIGIN, last: perAxis((i) => count[i] - 1) };
}

/** A copy follows from its place in the grid, so a larger count leaves the others as they are. */
function jittered({ shift, turn, shrink, seed: number }: Jitter): (index: Vector) => Affine {
  return (index) => {
    const random = randomFrom(number, ...index);
    const upTo = (most: Vector): Vector => perAxis((i) => most[i] * (2 * random() - 1));
    return affineOf({ position: upTo(shift), rotation: upTo(turn), scale: 1 - shrink * random() });
  };
}

/** Holds the solid however it is jittered. */
function anyCopyOf({ shift, turn, shrink }: Jitter, solid: Box): Box {
  const sized = enclosing(solid, mapBox(affineOf({ scale: 1 - shrink }), solid));
  const radius = Math.max(...cornersOf(sized).map(magnitude));
  const upright = turn[1] > 0 ? sweptAboutY(sized) : sized;
  const { min, max } = turn[0] + turn[2] > 0 ? centredBox(perAxis(() => radius)) : upright;
  return { min: subtract(min, shift), max: add(max, shift) };
}

export const jitter = defineCopy({
  name: 'jitter',
  summary: 'A `repeat` whose whole copies are each moved, turned and shrunk at random.',
  parameters,
  all: (own) => copiesOn(gridOf(own), jittered(own)),
  scales: ({ shrink }) => ({ low: 1 - shrink, high: 1 }),
  reaching: (own, solid, region) =>
    copiesOn(gridReaching(gridOf(own), anyCopyOf(own, solid), region), jittered(own)),
  bounds: (own, solid) => boundsOn(gridOf(own), anyCopyOf(own, solid)),
});
