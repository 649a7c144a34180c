import { luminanceOf, tinted } from '../../../shared/document/color';
import type { Vector } from '../../../shared/geometry/vector';
import { shiningLights } from '../../../shared/light/lights';
import type { Scene } from '../../../shared/protocol/messages';
import type { Feature } from '../feature';

/** In nits. */
function colorsOf(scene: Scene): Record<'zenith' | 'horizon' | 'ground' | 'backdrop', Vector> {
  const suns = shiningLights(scene).filter((light) => light.type === 'sun');
  const lux = suns.reduce((total, sun) => total + sun.illuminance, 0);
  const even =
    scene.sky?.type === 'uniform' ? tinted(scene.sky.color, scene.sky.luminance) : undefined;
  return {
    zenith: even ?? tinted('#adc6f0', 0.095 * lux),
    horizon: even ?? tinted('#dfe6ee', 0.18 * lux),
    ground: even ?? tinted('#a0937f', 0.065 * lux),
    backdrop: even ?? tinted('#4a5568', 0.014 * lux),
  };
}

/** Roughly, the nits of a white floor under the sky alone. */
export function skyLightOf(scene: Scene): number {
  return luminanceOf(colorsOf(scene).zenith);
}

export const sky: Feature = {
  name: 'sky',
  gives: ['sky'],
  start: ({ kit }) => ({
    sample: ({ graph, now }) => ({
      sky: kit.uniform(graph, 'Sky', colorsOf(now().content.look.scene)),
    }),
  }),
};
