/** The sizes of bloom's pyramid, and how the scattered light is shared among its levels. */
import { clamp } from '../../../shared/geometry/vector';
import type { Quality } from '../../../shared/protocol/features';
import type { Size } from '../../../shared/protocol/messages';

export const MOST_LEVELS = 8;

/** The first level is halved until it has no more pixels than this. */
const MOST_PIXELS: Readonly<Record<Quality, number>> = {
  low: 160 * 90,
  medium: 640 * 360,
  high: 1024 * 576,
  ultra: 1024 * 576,
};

/** As a share of the picture's height: the least distance that light is scattered over. */
const NEAREST = 0.003;

/** In its own cells: about how far a level spreads a point. */
const CELLS_REACHED = 1.4;

export interface Level extends Size {
  /** All of them add up to 1. */
  readonly share: number;
}

function halved({ width, height }: Size): Size {
  return { width: Math.ceil(width / 2), height: Math.ceil(height / 2) };
}

/**
 * Each doubling of the distance, up to the radius, gets the same light, as it does in an eye. Distances
 * are shares of the height, so the glow looks the same at any size, and changes smoothly with the radius.
 */
export function levelsOf(picture: Size, radius: number, quality: Quality): Level[] {
  let size = halved(picture);
  while (size.width * size.height > MOST_PIXELS[quality]) size = halved(size);
  const levels: Level[] = [];
  for (let given = 0; given < 1; size = halved(size)) {
    const within = Math.log(CELLS_REACHED / size.height / NEAREST) / Math.log(radius / NEAREST);
    const upTo = levels.length === MOST_LEVELS - 1 ? 1 : clamp(within, 0, 1);
    levels.push({ ...size, share: upTo - given });
    given = upTo;
  }
  return levels;
}
