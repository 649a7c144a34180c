/** The suns that light a world, for the frame, exports and gizmos alike. */
import { hexOf, luminanceOf, tinted } from '../document/color';
import { type Light, LIGHT_SCHEMAS } from '../document/look/light';
import type { PhysicalSky, Sky } from '../document/look/sky';
import {
  clamp,
  normalized,
  ORIGIN,
  perAxis,
  scaled,
  smoothStep,
  type Vector,
} from '../geometry/vector';
import { transmittanceOf } from './air';
import { cloudShadeOf } from './clouds';
import { heavensOf } from './heavens';

export type Sun = Extract<Light, { type: 'sun' }>;

/** As much of a world or a scene as decides its light. */
export interface Lit {
  readonly lights?: readonly Light[];
  readonly sky?: Sky;
}

/** The sun or the moon of a physical sky. */
export interface Orb {
  readonly towards: Vector;
  /** In lux: above the air, and what the whole disc would give on the ground with no clouds. */
  readonly inSpace: Vector;
  readonly onGround: Vector;
}

/** As a file would have it. */
export const DAYLIGHT_KEYS = { type: 'sun', direction: [0.55, -0.8, -0.45], color: '#fff3e0' };

const DAYLIGHT: Sun = LIGHT_SCHEMAS[0].parse(DAYLIGHT_KEYS);

const SUN_LUX = 128_000;

/** As an eye that is used to the dark sees it. */
const MOON_HUE = '#b4ccff';

/** A sun light is taken to have crossed the air, but never to have lost more than leaves this. */
const LEAST_LEFT = 0.1;

/** Sines of the sun's elevation, between which the moon's light comes on. */
const DUSK = [-0.02, -0.1] as const;

export function brightestSunOf(lights: readonly Light[] = []): Sun | undefined {
  let best: Sun | undefined;
  for (const light of lights)
    if (light.type === 'sun' && light.illuminance > (best?.illuminance ?? -1)) best = light;
  return best;
}

function throughAir(haze: number, towards: Vector, inSpace: Vector): Orb {
  const left = transmittanceOf(haze, towards[1]);
  return { towards, inSpace, onGround: perAxis((i) => inSpace[i] * left[i]) };
}

export function orbsOf(sky: PhysicalSky, lights?: readonly Light[]): Record<'sun' | 'moon', Orb> {
  const { time, haze } = sky;
  const leftAt = (rise: number): number => luminanceOf(transmittanceOf(haze, rise));
  if (time === undefined) {
    const { direction, color, illuminance } = brightestSunOf(lights) ?? DAYLIGHT;
    const towards = scaled(normalized(direction), -1);
    const lux = illuminance / Math.max(leftAt(towards[1]), LEAST_LEFT);
    return {
      sun: { towards, inSpace: perAxis(() => lux), onGround: tinted(color, illuminance) },
      moon: { towards: scaled(towards, -1), inSpace: ORIGIN, onGround: ORIGIN },
    };
  }
  const { sun, moon } = heavensOf({ ...sky, time });
  const lit = Math.sin(Math.PI * sky.moonPhase) ** 2;
  return {
    sun: throughAir(haze, sun, [SUN_LUX, SUN_LUX, SUN_LUX]),
    moon: throughAir(haze, moon, tinted(MOON_HUE, (sky.moon * lit) / leftAt(1))),
  };
}

/** The share of a disc that is above the horizon. */
function risenShareOf({ towards }: Orb, discSize: number): number {
  const centre = clamp(towards[1] / Math.sin((discSize * Math.PI) / 360), -1, 1);
  return 0.5 + (Math.asin(centre) + centre * Math.sqrt(1 - centre ** 2)) / Math.PI;
}

/** The sun and the moon of a timed sky as lights, with no lux while they are down. */
export function beamsOf(sky: PhysicalSky): Record<'sun' | 'moon', Sun> {
  const { sun, moon } = orbsOf(sky);
  const lightOf = (orb: Orb, share: number): Sun => ({
    ...DAYLIGHT,
    direction: [...scaled(orb.towards, -1)],
    illuminance:
      luminanceOf(orb.onGround) *
      share *
      risenShareOf(orb, sky.discSize) *
      cloudShadeOf(sky.clouds),
    color: hexOf(scaled(orb.onGround, 1 / (Math.max(...orb.onGround) || 1))),
  });
  return { sun: lightOf(sun, 1), moon: lightOf(moon, smoothStep(...DUSK, sun.towards[1])) };
}

/** The lights that a sky gives a world, beside its own. A timed sky gives none on a moonless night. */
export function skySunsOf({ lights = [], sky }: Lit): Sun[] {
  if (!sky) return lights.length === 0 ? [DAYLIGHT] : [];
  if (sky.type !== 'physical') return [];
  if (sky.time === undefined) return brightestSunOf(lights) ? [] : [DAYLIGHT];
  return Object.values(beamsOf(sky)).filter(({ illuminance }) => illuminance > 0);
}

/** The world's own light whose place the sun and the moon of a timed sky take. */
export function replacedSunOf({ lights, sky }: Lit): Sun | undefined {
  return sky?.type === 'physical' && sky.time !== undefined ? brightestSunOf(lights) : undefined;
}
