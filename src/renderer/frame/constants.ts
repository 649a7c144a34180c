/** What the host's dispatches and the shaders must agree on. `shaders/generated/` is written from it. */

/** Threads in a workgroup that walks a list. */
export const LANES = 64;

/** The side of a workgroup's square of pixels. */
export const TILE = 8;

/** The most lights that have shadows, and the maps that they may have together. */
export const SHADOWED_LIGHTS = 2;
export const SHADOW_MAPS = 6 * SHADOWED_LIGHTS;
/** The most lamps that probes can hide in one place. */
export const LAMP_CHANNELS = 16;
/** The slices in depth among which lamps are sorted. */
export const LAMP_SLICES = 128;

/** The texels in a row of the poses, and the rows in a line of their texture. */
export const POSE_TEXELS = 9;
export const POSE_ROWS_ACROSS = 128;

/** The ways to show a pass's texture. */
export const TEXTURE_KINDS = [
  'color',
  'nits',
  'depth',
  'metres',
  'stops',
  'map',
  'ids',
  'surfaces',
] as const;
export type TextureKind = (typeof TEXTURE_KINDS)[number];

/** Reversed: 1 is nearest, and 0 is infinitely far. */
export const DEPTH_FORMAT = 'depth32float';

export const PICTURE_FORMAT = 'rgba8unorm';

/** What a frame's lists and maps are sized for. */
export type Scale = 'hardware' | 'software' | 'small';
