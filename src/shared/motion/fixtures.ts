/** Lamps, paints and fog volumes lie in their parent's frame, if they have one. */
import type { Riding } from '../document/motion/riding';
import type { Light } from '../document/schema';
import { type Affine, IDENTITY, mapDirection, mapPoint } from '../geometry/affine';

/** From the frame of a placement, or of one of its slots, to the world's. Nothing if it is hidden. */
export type Carriers = (parent: number, slot: string | undefined) => Affine | undefined;

export function carrierOf({ parent, slot }: Riding, carriers: Carriers): Affine | undefined {
  return parent === undefined ? IDENTITY : carriers(parent, slot);
}

/** A parent's scale moves a lamp, and leaves its range and its brightness as they are. */
export function lightIn(frame: Affine, light: Light): Light {
  if (light.type === 'sun') return light;
  const position = [...mapPoint(frame, light.position)] as typeof light.position;
  if (light.type === 'point') return { ...light, position };
  return { ...light, position, direction: [...mapDirection(frame, light.direction)] };
}

/** In the world's frame, and in the same order. One whose parent is hidden is hidden. */
export function lightsInWorld(lights: readonly Light[], carriers: Carriers): readonly Light[] {
  const rides = (light: Light): boolean => light.type !== 'sun' && light.parent !== undefined;
  if (!lights.some(rides)) return lights;
  return lights.map((light) => {
    if (!rides(light)) return light;
    const frame = carrierOf(light as Riding, carriers);
    return frame ? lightIn(frame, light) : { ...light, hidden: true };
  });
}
