import { type Light, LIGHT_SCHEMAS } from '../document/look/light';
import type { Sky } from '../document/look/sky';

const DAYLIGHT: Light = LIGHT_SCHEMAS[0].parse({
  type: 'sun',
  direction: [0.55, -0.8, -0.45],
  color: '#fff3e0',
});

/** The lights that shine in a world: its own, or daylight if it has neither lights nor a sky. */
export function shiningLights(world: {
  readonly lights: readonly Light[];
  readonly sky: Sky | undefined;
}): readonly Light[] {
  return world.lights.length === 0 && !world.sky ? [DAYLIGHT] : world.lights;
}
