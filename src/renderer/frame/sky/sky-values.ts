/** A scene's sky in the shaders' terms. */
import { linearColor, luminanceOf, tinted } from '../../../shared/document/color';
import type { PhysicalSky } from '../../../shared/document/look/sky';
import {
  add,
  normalized,
  ORIGIN,
  perAxis,
  scaled,
  type Vector,
} from '../../../shared/geometry/vector';
import { shiningLights } from '../../../shared/light/lights';
import { AIR, mieOf } from '../../../shared/sky/air';
import { brightestSunOf, type Lit, type Orb, orbsOf, type Sun } from '../../../shared/sky/suns';

/** Of a night with no moon, straight up. */
const AIRGLOW = tinted('#8fa8e0', 3e-4);

/** The sky's light falls to a tenth for each such fall in the sine of the set sun's elevation. */
const TWILIGHT_DECADE = 0.045;

type Colors = Record<'zenith' | 'horizon' | 'ground' | 'backdrop', Vector>;

function sunsOf(world: Lit): Sun[] {
  return shiningLights(world).filter((light) => light.type === 'sun');
}

function even(color: Vector): Colors {
  return { zenith: color, horizon: color, ground: color, backdrop: color };
}

/** A fit to the tables, within a factor of a few. */
function skylightOf({ towards: [, rise], inSpace }: Orb): Vector {
  const share = rise > 0 ? 0.002 + 0.04 * Math.sqrt(rise) : 0.002 * 10 ** (rise / TWILIGHT_DECADE);
  return scaled(inSpace, share);
}

/** In nits. A physical sky's are rough, as only its tables know better. */
function colorsOf(world: Lit): Colors {
  const { sky } = world;
  if (sky?.type === 'uniform') return even(tinted(sky.color, sky.luminance));
  if (sky?.type === 'physical')
    return even(Object.values(orbsOf(sky, world.lights)).map(skylightOf).reduce(add, AIRGLOW));
  if (sky)
    return {
      ...even(tinted(sky.groundColor, sky.ground)),
      zenith: tinted(sky.zenithColor, sky.zenith),
      horizon: tinted(sky.horizonColor, sky.horizon),
    };
  const lux = sunsOf(world).reduce((total, sun) => total + sun.illuminance, 0);
  return {
    zenith: tinted('#adc6f0', 0.095 * lux),
    horizon: tinted('#dfe6ee', 0.18 * lux),
    ground: tinted('#a0937f', 0.065 * lux),
    backdrop: tinted('#4a5568', 0.014 * lux),
  };
}

/** Roughly, the nits of a white floor under the sky alone. */
export function skyLightOf(world: Lit): number {
  return luminanceOf(colorsOf(world).zenith);
}

/** The values of `Sky`. */
export function skyValues(world: Lit): object {
  const { sky, lights } = world;
  const colors = colorsOf(world);
  // A sun can make clouds far brighter than the sky behind them.
  const clouds = sky?.clouds && sky.type !== 'physical' && brightestSunOf(lights)?.illuminance;
  const unit = Math.max(...Object.values(colors).flat(), (clouds || 0) / 1000, 1e-20);
  return { ...colors, unit };
}

/** The values of `Air`. Clouds need the planet's radius under any sky. */
export function airValues({ sky }: Lit): object {
  const mie = mieOf(sky?.type === 'physical' ? sky.haze : 0);
  return { ...AIR, mie, top: AIR.topRadius - AIR.groundRadius };
}

function airlessOrbOf(sun: Sun | undefined): Orb {
  const lux = sun ? tinted(sun.color, sun.illuminance) : ORIGIN;
  const towards = scaled(normalized(sun?.direction ?? [0, -1, 0]), -1);
  return { towards, inSpace: lux, onGround: lux };
}

function ownValuesOf(sky: PhysicalSky | undefined): object {
  return {
    discRadius: sky ? 2 * Math.sin((sky.discSize * Math.PI) / 720) : 0,
    moonShare: sky ? Math.sin(Math.PI * sky.moonPhase) ** 2 : 0,
    vivid: sky?.vivid ?? 0,
    landAlbedo: sky ? linearColor(sky.groundColor) : perAxis(() => 0.1),
  };
}

/** The values of `Heavens`. */
export function heavensValues(world: Lit): object {
  const physical = world.sky?.type === 'physical' ? world.sky : undefined;
  const { sun, moon } = physical
    ? orbsOf(physical, world.lights)
    : { sun: airlessOrbOf(brightestSunOf(world.lights)), moon: airlessOrbOf(undefined) };
  const landLux = sunsOf(world)
    .map(airlessOrbOf)
    .map(({ towards, onGround }) => scaled(onGround, Math.max(towards[1], 0)))
    .reduce(add, ORIGIN);
  return {
    ...ownValuesOf(physical),
    sun: sun.towards,
    sunInSpace: sun.inSpace,
    sunOnGround: sun.onGround,
    moon: moon.towards,
    moonInSpace: moon.inSpace,
    moonOnGround: moon.onGround,
    airglow: AIRGLOW,
    landLux,
  };
}
