/** Which lights have the shadows. The camera has no say, so they never pass from one lamp to another. */
import type { Light } from '../../../shared/document/schema';
import { SHADOWED_LIGHTS } from '../constants';

/** A sun that gives fewer lux, such as the moon, comes after the lamps. */
const FAINT_SUN = 10;

export interface Chosen {
  /** Places among the lights that were given. */
  readonly shadowed: readonly number[];
  /** Those whose `shadows` is true, and for which there is no room. */
  readonly refused: readonly number[];
}

function brightnessOf(light: Light): number {
  return light.type === 'sun' ? light.illuminance : light.intensity;
}

/** The brightest sun, then the lights that ask, and then the rest. Among those: suns, lamps and faint suns. */
export function chosenAmong(lights: readonly Light[]): Chosen {
  const kindOf = (light: Light): number =>
    light.type !== 'sun' ? 1 : light.illuminance >= FAINT_SUN ? 0 : 2;
  const candidates = [...lights.entries()]
    .filter(([, light]) => light.shadows !== false && brightnessOf(light) > 0)
    .sort(([, a], [, b]) => kindOf(a) - kindOf(b) || brightnessOf(b) - brightnessOf(a));
  const rankOf = ([index, light]: [number, Light]): number =>
    index === candidates[0][0] && kindOf(light) === 0 ? 0 : light.shadows ? 1 : 2;
  const ranked = candidates.toSorted((a, b) => rankOf(a) - rankOf(b)).map(([index]) => index);
  return {
    shadowed: ranked.slice(0, SHADOWED_LIGHTS),
    refused: ranked.slice(SHADOWED_LIGHTS).filter((index) => lights[index].shadows),
  };
}

const known = new WeakMap<readonly Light[], Chosen>();

/** The same, worked out once for each list. */
export function chosenOf(lights: readonly Light[]): Chosen {
  if (!known.has(lights)) known.set(lights, chosenAmong(lights));
  return known.get(lights)!;
}
