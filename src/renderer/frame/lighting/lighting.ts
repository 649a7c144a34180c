/** A scene's lights and sky in the shaders' terms, and the exposure that suits them. */
import { luminanceOf, tinted } from '../../../shared/document/color';
import type { Light } from '../../../shared/document/schema';
import { type Box, centreOf, sizeOf } from '../../../shared/geometry/box';
import {
  magnitude,
  normalized,
  ORIGIN,
  subtract,
  type Vector,
} from '../../../shared/geometry/vector';
import type { Scene } from '../../../shared/protocol/messages';

type Sun = Extract<Light, { type: 'sun' }>;

const DAYLIGHT: Sun = {
  type: 'sun',
  direction: [0.55, -0.8, -0.45],
  illuminance: 100_000,
  color: '#fff3e0',
};

/** Lux at which a lamp with no range of its own ends. */
const FAINTEST = 0.01;

/** Of a lamp that shines all round: every direction is well within this. */
const NO_EDGE = -2;

/** The display's value for a white surface under the key light. */
const WHITE = 1.05;

export interface ShaderLight {
  readonly position: Vector;
  readonly range: number;
  readonly direction: Vector;
  readonly edge: number;
  readonly strength: Vector;
}

export interface Lighting {
  /** The brightest sun comes first, if there is one, and it alone casts shadows. */
  readonly lights: readonly ShaderLight[];
  readonly sunDirection: Vector | undefined;
  /** In nits. */
  readonly sky: Readonly<Record<'zenith' | 'horizon' | 'ground' | 'backdrop', Vector>>;
}

function shaderLight(light: Light): ShaderLight {
  const direction = light.type === 'point' ? ORIGIN : normalized(light.direction);
  if (light.type === 'sun') {
    return {
      position: ORIGIN,
      range: 0,
      direction,
      edge: NO_EDGE,
      strength: tinted(light.color, light.illuminance),
    };
  }
  const { position, intensity, color, range = Math.sqrt(intensity / FAINTEST) || 1 } = light;
  const edge =
    light.type === 'spot' ? Math.min(Math.cos((light.angle * Math.PI) / 180), 1 - 1e-6) : NO_EDGE;
  return { position, range, direction, edge, strength: tinted(color, intensity) };
}

export function lightingOf({ lights, sky }: Scene): Lighting {
  const given = lights.length === 0 && !sky ? [DAYLIGHT] : lights;
  const suns = given
    .filter((light) => light.type === 'sun')
    .sort((a, b) => b.illuminance - a.illuminance);
  const lamps = given.filter((light) => light.type !== 'sun');
  const lux = suns.reduce((total, sun) => total + sun.illuminance, 0);
  const even = sky && tinted(sky.color, sky.luminance);
  return {
    lights: [...suns, ...lamps].map(shaderLight),
    sunDirection: suns.length > 0 ? normalized(suns[0].direction) : undefined,
    sky: {
      zenith: even ?? tinted('#adc6f0', 0.095 * lux),
      horizon: even ?? tinted('#dfe6ee', 0.18 * lux),
      ground: even ?? tinted('#a0937f', 0.065 * lux),
      backdrop: even ?? tinted('#4a5568', 0.014 * lux),
    },
  };
}

/** From nits to the display. It follows from the lights alone, so a picture does not shift as it fills. */
export function exposureOf(
  { lights, sky }: Lighting,
  { materials }: Scene,
  bounds: Box | undefined,
): number {
  const centre = bounds ? centreOf(bounds) : ORIGIN;
  const nearest = bounds ? magnitude(sizeOf(bounds)) / 4 : 1;
  const luxFrom = ({ position, range, strength }: ShaderLight): number =>
    luminanceOf(strength) /
    (range > 0 ? Math.max(magnitude(subtract(position, centre)), nearest) ** 2 : 1.25);
  const lit = lights.reduce(
    (nits, light) => nits + luxFrom(light) / Math.PI,
    luminanceOf(sky.zenith),
  );
  const glowing = materials.reduce((most, { emission }) => Math.max(most, emission), 0);
  return WHITE / (lit || glowing || 1);
}
