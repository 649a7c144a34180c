/** The images of a material. One file that is used in two ways is two images, with different mipmaps. */

/** How an image's numbers are read and averaged: as sRGB with alpha, as they are, or as unit vectors. */
export type ImageUse = 'color' | 'data' | 'normal';

/** By their keys in `texture`, in the order of the bits in the shaders' `maps`. */
const MAP_USES = {
  color: 'color',
  roughness: 'data',
  metallic: 'data',
  normal: 'normal',
  emission: 'color',
} as const satisfies Record<string, ImageUse>;

export type MapKey = keyof typeof MAP_USES;

export const MAP_KEYS = Object.keys(MAP_USES) as MapKey[];

export interface MapOfMaterial {
  readonly key: MapKey;
  readonly file: string;
  readonly use: ImageUse;
  /** Tells the image from all others of its world. */
  readonly id: string;
}

type MapFiles = Partial<Record<MapKey, string>>;

export function mapsOf(texture: MapFiles | undefined): MapOfMaterial[] {
  return MAP_KEYS.flatMap((key) => {
    const [file, use] = [texture?.[key], MAP_USES[key]];
    return file ? { key, file, use, id: `${use} ${file}` } : [];
  });
}

export function fileNamesOf({
  texture,
  shader,
}: {
  readonly texture?: MapFiles;
  readonly shader?: { readonly file?: string };
}): string[] {
  return [...mapsOf(texture).map(({ file }) => file), ...(shader?.file ? [shader.file] : [])];
}
