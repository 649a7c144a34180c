import type { ShadowFacts } from '../../../shared/protocol/shadows';
import type { Look } from '../lighting/look';
import { chosenOf } from './chosen-lights';
import { labelsOf } from './map';
import type { Shadowed } from './uniform';

export function factsOf({ scene, lighting }: Look, shadowed: readonly Shadowed[]): ShadowFacts {
  const labels = labelsOf(shadowed);
  const pointerOf = (index: number): string | null => {
    const place = scene.lights.indexOf(lighting.sources[index]);
    return place < 0 ? null : `/lights/${place}`;
  };
  return {
    lights: shadowed.map(({ index, places }) => ({
      light: pointerOf(index),
      type: lighting.sources[index].type,
      maps: places
        .filter((place) => place !== undefined)
        .map(({ map, end }) => ({
          label: labels.get(map)!,
          size: [map.width, map.height],
          texel: map.texel + map.texelPerMetre,
          end: end ?? null,
        })),
    })),
    refused: chosenOf(lighting.sources).refused.flatMap((index) => pointerOf(index) ?? []),
  };
}
