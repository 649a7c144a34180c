/**
 * Godot takes a glTF light's lux or candela for its energy, a multiplier of which 1 makes a white surface
 * white. Noon would be 100,000 times too bright, so all light is given as a share of the key light.
 */
import type { Light, World } from '../../../shared/document/schema';
import { rangeOf } from '../../../shared/light/range';
import { shiningLights } from '../../../shared/light/lights';

type Lamp = Exclude<Light, { type: 'sun' }>;

/** In lux, of a world that says nothing of light. */
const DAYLIGHT = 100_000;

/** In metres. An imported lamp fades with the distance, not with its square, so they agree at only one. */
function agreedDistance(lamp: Lamp): number {
  return Math.min(2, rangeOf(lamp) / 4);
}

function luxOf(lamp: Lamp): number {
  return lamp.intensity / agreedDistance(lamp) ** 2;
}

/** In lux: of all the suns together, or of the brightest lamp if that is more. */
export function keyLightOf({ lights = [], sky }: World): number {
  let [suns, lamps] = [0, 0];
  for (const light of sky || lights.length > 0 ? shiningLights({ lights, sky }) : []) {
    if (light.type === 'sun') suns += light.illuminance;
    else lamps = Math.max(lamps, luxOf(light));
  }
  return Math.max(suns, lamps) || DAYLIGHT;
}

/** A lamp gets its range, since without one Godot's would reach 4 km. */
export function asEnergy(light: Light, keyLight: number): Light {
  if (light.type === 'sun') return { ...light, illuminance: light.illuminance / keyLight };
  const intensity = (luxOf(light) * agreedDistance(light)) / keyLight;
  return { ...light, intensity, range: rangeOf(light) };
}
