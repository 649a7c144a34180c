/** A scene's lights in the shaders' terms. */
import { tinted } from '../../../shared/document/color';
import type { Light } from '../../../shared/document/schema';
import { normalized, ORIGIN, type Vector } from '../../../shared/geometry/vector';
import { coneOf } from '../../../shared/light/cone';
import { rangeOf } from '../../../shared/light/range';
import { shadedLights } from '../../../shared/light/shaded';
import { lightIn } from '../../../shared/motion/fixtures';
import type { Scene } from '../../../shared/protocol/messages';
import { GPU_SCENE_INVALID_REFERENCE as NONE } from '../../gpu/scene';
import type { Glow } from '../faces/screens';
import type { Riders } from '../motion/riders';
import { withChannels } from './channels';

/** Of a lamp that shines all round: every direction is well within this. */
const NO_CONE = { edge: -2, blend: 1 };

/** In metres. In float32 a far smaller one would be zero, which means a sun. */
const LEAST_RANGE = 1e-9;

export interface ShaderLight {
  readonly position: Vector;
  readonly range: number;
  readonly direction: Vector;
  readonly edge: number;
  readonly blend: number;
  readonly strength: Vector;
  readonly radius: number;
  /** NONE for a sun, and for a lamp that probes do not hide. */
  readonly channel: number;
  /** 1 or 0. */
  readonly castsShadows: number;
  readonly area: number;
  /** Only the GPU sets it. */
  readonly live: 0;
}

export interface Lighting {
  /** The suns, brightest first, then the lamps in the document's order, and then the screens'. */
  readonly lights: readonly ShaderLight[];
  /** What each of those was made from, at rest. */
  readonly sources: readonly (Light | Glow)[];
}

function shaderLight(light: Light | Glow): ShaderLight {
  const direction = light.type === 'point' ? ORIGIN : normalized(light.direction);
  const cone = light.type === 'spot' ? coneOf(light) : NO_CONE;
  const common = {
    direction,
    ...cone,
    channel: NONE,
    castsShadows: Number(light.shadows !== false),
    area: 0,
    live: 0 as const,
  };
  if (light.type === 'sun') {
    const strength = tinted(light.color, light.illuminance);
    const radius = Math.sin((light.size * Math.PI) / 360);
    return { position: ORIGIN, range: 0, ...common, strength, radius };
  }
  const { position, intensity, color, radius } = light;
  const range = Math.max(rangeOf(light), LEAST_RANGE);
  const lamp = { position, range, ...common, strength: tinted(color, intensity), radius };
  // A screen has no shadow map, but the probes hide it.
  return 'screen' in light
    ? { ...lamp, strength: light.strength, area: light.area, castsShadows: 1 }
    : lamp;
}

/** The same object if no lamp has a posed parent. */
export function carried(atRest: Lighting, riders: Riders): Lighting {
  let lights: ShaderLight[] | undefined;
  atRest.sources.forEach((light, i) => {
    const shift = light.type === 'sun' ? undefined : riders.shiftOf(light);
    if (shift)
      (lights ??= [...atRest.lights])[i] = {
        ...shaderLight(lightIn(shift, light)),
        channel: atRest.lights[i].channel,
      };
  });
  return lights ? { ...atRest, lights } : atRest;
}

export function lightingOf(scene: Scene, glows: readonly Glow[], before?: Lighting): Lighting {
  const { suns, lamps } = shadedLights(scene);
  const sources = [...suns, ...lamps, ...glows];
  return { lights: withChannels(sources.map(shaderLight), before?.lights), sources };
}
