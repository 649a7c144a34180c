/** Where the sun, the moon and the stars stand at a time and a place. */
import { type Affine, affineOf, compose, mapDirection } from '../geometry/affine';
import type { Vector } from '../geometry/vector';

/** Of the Earth's axis, in degrees. */
const TILT = 23.44;
const SPRING_EQUINOX = 80;
const DAYS = 365.25;

export interface Occasion {
  /** Hours by the sun, which is highest at 12. */
  readonly time: number;
  readonly latitude: number;
  readonly day: number;
  readonly north: number;
  readonly moonPhase: number;
}

export interface Heavens {
  /** Unit vectors towards each. */
  readonly sun: Vector;
  readonly moon: Vector;
  /** From the stars' frame, whose Y is the north pole, to the world. */
  readonly stars: Affine;
}

/** In the stars' frame, this many turns along the sun's path from the spring equinox. */
function onEcliptic(turns: number): Vector {
  const along = mapDirection(affineOf({ rotation: [0, 360 * turns, 0] }), [0, 0, 1]);
  return mapDirection(affineOf({ rotation: [0, 0, TILT] }), along);
}

/** The orbits are circles, and the moon keeps to the sun's path. */
export function heavensOf({ time, latitude, day, north, moonPhase }: Occasion): Heavens {
  const year = (day - SPRING_EQUINOX) / DAYS;
  const sun = onEcliptic(year);
  const spin = -(Math.atan2(sun[0], sun[2]) * 180) / Math.PI - 15 * (time - 12);
  const stars = compose(
    affineOf({ rotation: [latitude - 90, north, 0] }),
    affineOf({ rotation: [0, spin, 0] }),
  );
  return {
    sun: mapDirection(stars, sun),
    moon: mapDirection(stars, onEcliptic(year + moonPhase)),
    stars,
  };
}
