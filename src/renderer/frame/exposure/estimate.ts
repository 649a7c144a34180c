import { luminanceOf } from '../../../shared/document/color';
import { type Box, centreOf, sizeOf } from '../../../shared/geometry/box';
import { magnitude, ORIGIN, subtract } from '../../../shared/geometry/vector';
import type { Scene } from '../../../shared/protocol/messages';
import type { Lighting, ShaderLight } from '../lighting/lighting';
import { skyLightOf } from '../sky/sky';

/** The display's value for a white surface under the key light. */
const WHITE = 1.05;

/** From nits to the display, by the lights alone. It serves while there is no meter, or that finds no light. */
export function exposureOf({ lights }: Lighting, scene: Scene, bounds: Box | undefined): number {
  const centre = bounds ? centreOf(bounds) : ORIGIN;
  const nearest = bounds ? magnitude(sizeOf(bounds)) / 4 : 1;
  const luxFrom = ({ position, range, strength }: ShaderLight): number =>
    luminanceOf(strength) /
    (range > 0 ? Math.max(magnitude(subtract(position, centre)), nearest) ** 2 : 1.25);
  const lit = lights.reduce((nits, light) => nits + luxFrom(light) / Math.PI, skyLightOf(scene));
  const glowing = scene.materials.reduce((most, { emission }) => Math.max(most, emission), 0);
  return WHITE / (lit || glowing || 1);
}
