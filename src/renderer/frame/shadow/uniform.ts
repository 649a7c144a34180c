import type { Vector } from '../../../shared/geometry/vector';
import { GPU_SCENE_INVALID_REFERENCE as NONE } from '../../gpu/scene';
import type { Structs } from '../../gpu/structs';
import { rebased } from '../camera';
import { SHADOWED_LIGHTS } from '../constants';
import type { Layers } from './layers';
import type { Aim, ShadowMap } from './map';

export interface Shadowed extends Aim {
  /** Its place among the shaders' lights. */
  readonly index: number;
}

/** No point lies inside it. */
const NO_MAP = {
  toTexels: [],
  area: [],
  texel: 0,
  texelPerMetre: 0,
  spread: 0,
  border: 0,
  rounding: 0,
  layer: 0,
};

function mapValues(map: ShadowMap, layer: number, eye: Vector): object {
  const { corner, width, height, texel, texelPerMetre, spread, border, rounding } = map;
  const toTexels = rebased(map, eye);
  for (let column = 0; column < 16; column += 4) {
    const w = toTexels[column + 3];
    toTexels[column] = ((w + toTexels[column]) * width) / 2 + corner[0] * w;
    toTexels[column + 1] = ((w - toTexels[column + 1]) * height) / 2 + corner[1] * w;
  }
  const area = [corner[0], corner[1], corner[0] + width, corner[1] + height];
  return { toTexels, area, texel, texelPerMetre, spread, border, rounding, layer };
}

/** The bytes of the shaders' `Shadows`. */
export function shadowsUniform(
  structs: Structs,
  shadowed: readonly Shadowed[],
  layers: Layers,
  eye: Vector,
): Uint8Array {
  const maps: object[] = [];
  const lights = shadowed.map(({ index, places, values }) => {
    const firstMap = maps.length;
    for (const place of places)
      maps.push(place ? mapValues(place.map, layers.placeOf(place.layer), eye) : NO_MAP);
    return { ...values, index, firstMap, mapCount: places.length };
  });
  while (lights.length < SHADOWED_LIGHTS) lights.push({ ...lights[0], index: NONE });
  const members = {
    lights: structs.pack('ShadowedLight', lights),
    maps: structs.pack('ShadowMap', maps),
    lightCount: Uint32Array.of(shadowed.length).buffer,
  };
  const bytes = new Uint8Array(structs.sizeOf('Shadows'));
  for (const [name, part] of Object.entries(members))
    bytes.set(new Uint8Array(part), structs.offsetOf('Shadows', name));
  return bytes;
}
