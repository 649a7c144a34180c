import type { Document, Node, vec3 } from '@gltf-transform/core';
import { KHRLightsPunctual } from '@gltf-transform/extensions';

import { tinted } from '../../../shared/document/color';
import type { Light } from '../../../shared/document/schema';
import { add, ORIGIN } from '../../../shared/geometry/vector';
import { coneOf } from '../../../shared/light/cone';
import { lookingNode } from './nodes';

/**
 * In Kiln a colour does not dim a light, and in glTF it multiplies it. The product of these has the
 * luminance that was asked for.
 */
export function hueAndStrength(color: string, luminance: number): { hue: vec3; strength: number } {
  const [red, green, blue] = tinted(color, 1);
  const most = Math.max(red, green, blue);
  return { hue: [red / most, green / most, blue / most], strength: most * luminance };
}

/**
 * A sun is in lux and a lamp in candela, as in Kiln.
 * @param unit How many of the file's make a metre. A node's scale leaves a range as it is.
 */
export function lightNode(document: Document, name: string, light: Light, unit: number): Node {
  const extension = document.createExtension(KHRLightsPunctual);
  const isSun = light.type === 'sun';
  const { hue, strength } = hueAndStrength(
    light.color,
    isSun ? light.illuminance : light.intensity,
  );
  const own = extension
    .createLight(name)
    .setType(isSun ? 'directional' : light.type)
    .setColor(hue)
    .setIntensity(strength);
  if (!isSun && light.range !== undefined) own.setRange(light.range * unit);
  if (light.type === 'spot') {
    const angle = Math.min(light.angle, 90);
    const { edge, blend } = coneOf({ ...light, angle });
    const outer = (angle * Math.PI) / 180;
    // glTF wants the inner angle below the outer, even for a hard edge.
    const inner = Math.min(Math.acos(Math.min(edge + blend, 1)), 0.999 * outer);
    own.setOuterConeAngle(outer).setInnerConeAngle(inner);
  }
  const position = isSun ? ORIGIN : light.position;
  const target = add(position, light.type === 'point' ? [0, 0, -1] : light.direction);
  return lookingNode(document, name, { position, target }).setExtension(
    extension.extensionName,
    own,
  );
}
