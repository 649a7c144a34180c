/** Value noise in octaves. Each octave has its own turned lattice, so that no axis shows. */
import { z } from 'zod';

import { affineOf } from '../../geometry/affine';
import { pow } from '../../geometry/portable';
import { randomFrom } from '../../geometry/scramble';
import { perAxis } from '../../geometry/vector';
import { LIMITS } from '../../limits';
import type { Numbers, Scalars } from '../definition';
import { dot, LENGTH, literal, PER_METRE, type Point, RATIO, type Scalar } from '../maths/scalar';
import { margin, span, seed, stretch } from '../parameters';
import { axisHash, hashKey, randomsOf } from './hash';

export const noiseParameters = {
  amount: margin.describe(
    'The most that the surface moves, either way. Mostly it moves a third as far.',
  ),
  size: span.describe('Of the largest bumps.'),
  octaves: z
    .int()
    .min(1)
    .max(LIMITS.octaves)
    .default(3)
    .describe('Layers, each half the size of the last.'),
  roughness: z
    .number()
    .min(0)
    .max(1)
    .default(0.5)
    .describe("Each octave's height, as a share of the last's."),
  stretch,
  seed,
};

type Noise = z.output<z.ZodObject<typeof noiseParameters>>;

/** An octave's lattice coordinates are `u = ux x + uy y + uz z + u0`, and so on. */
export const OCTAVE = {
  ux: PER_METRE,
  uy: PER_METRE,
  uz: PER_METRE,
  u0: RATIO,
  vx: PER_METRE,
  vy: PER_METRE,
  vz: PER_METRE,
  v0: RATIO,
  wx: PER_METRE,
  wy: PER_METRE,
  wz: PER_METRE,
  w0: RATIO,
  height: LENGTH,
};

type Column = keyof typeof OCTAVE;

/** Of one octave, in heights for each cell: between opposite faces of -1 and 1. */
const STEEPEST = 3;

function heightsOf({ amount, octaves, roughness }: Noise): number[] {
  const shares = Array.from({ length: octaves }, (_, i) => pow(roughness, i));
  const total = shares.reduce((a, b) => a + b);
  return shares.map((share) => (amount * share) / total);
}

export function octavesOf(noise: Noise): Numbers<Column>[] {
  return heightsOf(noise).map((height, octave) => {
    const random = randomFrom(noise.seed, octave);
    const turn = affineOf({ rotation: perAxis(() => 360 * random()) });
    const [[ux, uy, uz], [vx, vy, vz], [wx, wy, wz]] = [turn.x, turn.y, turn.z].map((row) =>
      perAxis((i) => (row[i] * pow(2, octave)) / (noise.size * noise.stretch[i])),
    );
    const [u0, v0, w0] = perAxis(() => hashKey(random()));
    return { ux, uy, uz, u0, vx, vy, vz, v0, wx, wy, wz, w0, height };
  });
}

/** Of the sum of all octaves. */
export function slopeOf(noise: Noise): number {
  const cell = noise.size * Math.min(...noise.stretch);
  return heightsOf(noise).reduce(
    (sum, height, i) => sum + (STEEPEST * height * pow(2, i)) / cell,
    0,
  );
}

/** One octave of up to three unrelated noises, each between -1 and 1. */
export function noiseAt(point: Point, row: Scalars<Column>, count: number): Scalar[] {
  const axes = (['u', 'v', 'w'] as const).map((name, axis) => {
    // The offset is the hash's key too.
    const key = row[`${name}0`];
    const place = dot([row[`${name}x`], row[`${name}y`], row[`${name}z`]], point).plus(key);
    const cell = place.floor();
    const t = place.minus(cell);
    return {
      hashes: [cell, cell.plus(1)].map((index) => axisHash(index, axis, key)),
      weight: t.times(t).times(literal(3).minus(t.times(2))),
    };
  });
  const blended = (axis: number, sum?: Scalar): Scalar[] => {
    if (axis === 3) return randomsOf(sum!, count);
    const { hashes, weight } = axes[axis];
    const [near, far] = hashes.map((hash) => blended(axis + 1, sum?.plus(hash) ?? hash));
    return near.map((value, i) => value.plus(far[i].minus(value).times(weight)));
  };
  return blended(0).map((value) => value.times(2).minus(1));
}
