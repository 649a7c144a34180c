/** A sky's clouds and stars in the shaders' terms. */
import { linearColor } from '../../../shared/document/color';
import type { Clouds, Sky, Stars } from '../../../shared/document/look/sky';
import { IDENTITY, toMatrix } from '../../../shared/geometry/affine';
import { randomFrom, scramble } from '../../../shared/geometry/scramble';
import { add, clamp, perAxis } from '../../../shared/geometry/vector';
import { mieOf } from '../../../shared/sky/air';
import { cloudDepthOf, cloudShadeOf } from '../../../shared/sky/clouds';
import { heavensOf } from '../../../shared/sky/heavens';
import { BILLOWS_ACROSS } from './billows';

/** The first octave of the noise gathers clouds into banks, this many clouds wide. */
const BANK = 2.4;

/** Per km, in air without dust. */
const FADING = 0.016;

/** Of a star of the sixth magnitude, the faintest that an eye sees. */
const FAINTEST_LUX = 1e-8;

export type CloudMarch = Readonly<Record<'steps' | 'octaves', number>>;

/** The values of `Clouds`. */
export function cloudValues(sky: Sky, clouds: Clouds, march: CloudMarch): object {
  const { cover, offset, size, seed } = clouds;
  const tile = BILLOWS_ACROSS * BANK * size;
  const random = randomFrom(seed);
  return {
    color: linearColor(clouds.color),
    altitude: clouds.altitude / 1000,
    thickness: clouds.thickness / 1000,
    origin: add(perAxis(random), [-offset[0] / tile, 0, -offset[1] / tile]),
    tilesPerKm: 1000 / tile,
    depth: cloudDepthOf(clouds),
    // The logistic curve stands in for the normal distribution of the noise.
    threshold: clamp(Math.log((1 - cover) / cover) / 1.7, -3.5, 9),
    shade: cloudShadeOf(clouds),
    fading: FADING + 0.3 * mieOf(sky.type === 'physical' ? sky.haze : 0.4)[1],
    ...march,
  };
}

/** The values of `Stars`. */
export function starValues(sky: Sky, { brightness, density, seed }: Stars): object {
  const time = sky.type === 'physical' ? sky.time : undefined;
  const turn =
    sky.type === 'physical' && time !== undefined ? heavensOf({ ...sky, time }).stars : IDENTITY;
  return {
    turn: toMatrix(turn),
    lux: FAINTEST_LUX * brightness,
    density,
    seed: scramble(seed),
    areHiddenBelow: Number(sky.type !== 'uniform'),
  };
}
