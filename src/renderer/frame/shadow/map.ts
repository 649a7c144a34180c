/** A depth map from a light, and what the shaders need to know of it. */
import type { Size } from '../../../shared/protocol/messages';
import type { Projection } from '../camera';

/** Its size is in texels. The rest is as in the shaders' `ShadowMap`. */
export interface ShadowMap extends Projection, Size {
  /** The texel of its layer at which it starts. */
  readonly corner: readonly [number, number];
  readonly texel: number;
  readonly texelPerMetre: number;
  readonly spread: number;
  readonly border: number;
  readonly rounding: number;
  /** In metres from the origin: nothing within this casts a shadow. */
  readonly bulb: number;
}

/** Maps that share a layer of the texture, and so are drawn together. The same object needs no new drawing. */
export interface Layer {
  readonly maps: readonly ShadowMap[];
}

export interface Place {
  /** Among its light's maps, in the labels of passes. */
  readonly name: string;
  readonly map: ShadowMap;
  readonly layer: Layer;
  /** Of a cascade that ends, in metres. */
  readonly end?: number;
}

/** A light's maps in the order in which the shaders choose among them. */
export interface Aim {
  /** One is missing where the light sends nothing. */
  readonly places: readonly (Place | undefined)[];
  /** The shaders' `ShadowedLight`, but for its places in their lists. */
  readonly values: object;
}

/** What starts the labels of each map's passes. The first light's widest map is plain `shadow`. */
export function labelsOf(aims: readonly Aim[]): Map<ShadowMap, string> {
  const labels = new Map<ShadowMap, string>();
  aims.forEach(({ places }, i) => {
    for (const place of places)
      if (place)
        labels.set(place.map, ['shadow', i > 0 && 'second', place.name].filter(Boolean).join('/'));
  });
  return labels;
}
