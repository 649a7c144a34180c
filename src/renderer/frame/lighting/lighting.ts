/** A scene's lights in the shaders' terms. */
import { tinted } from '../../../shared/document/color';
import type { Light } from '../../../shared/document/schema';
import { normalized, ORIGIN, type Vector } from '../../../shared/geometry/vector';
import { shiningLights } from '../../../shared/light/lights';
import type { Scene } from '../../../shared/protocol/messages';

/** Lux at which a lamp with no range of its own ends. */
const FAINTEST = 0.01;

/** Of a lamp that shines all round: every direction is well within this. */
const NO_EDGE = -2;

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
  /** What each of those was made from. */
  readonly sources: readonly Light[];
  readonly sunDirection: Vector | undefined;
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

export function lightingOf(scene: Scene): Lighting {
  const given = shiningLights(scene);
  const suns = given
    .filter((light) => light.type === 'sun')
    .sort((a, b) => b.illuminance - a.illuminance);
  const lamps = given.filter((light) => light.type !== 'sun');
  return {
    lights: [...suns, ...lamps].map(shaderLight),
    sources: [...suns, ...lamps],
    sunDirection: suns.length > 0 ? normalized(suns[0].direction) : undefined,
  };
}
