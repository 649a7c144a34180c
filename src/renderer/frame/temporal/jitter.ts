/** Where in its pixels each sample of a picture is taken. */
import type { Quality } from '../../../shared/protocol/features';
import type { Jitter } from '../camera';

/** In a still picture, at the full scale. */
const SAMPLES: Record<Quality, number> = { low: 4, medium: 16, high: 32, ultra: 64 };

const MOST_SAMPLES = 128;

/** A power of two. Smaller samples need to be more, so that each shown pixel gets about as many. */
export function windowOf(quality: Quality, scale: number): number {
  return Math.min(SAMPLES[quality] * 2 ** Math.round(-2 * Math.log2(scale)), MOST_SAMPLES);
}

/**
 * Zaremba's points: however the pixel is cut into as many equal rectangles as the window has
 * samples, with sides that are powers of two, each holds one. Their mean is the pixel's centre.
 * They are taken in strides of the golden ratio, so any first few are spread evenly too.
 */
export function stillJitter(sample: number, window: number): Jitter {
  const point = (sample * (Math.round(0.618 * window) | 1)) % window;
  let mirrored = 0;
  for (let bit = 1; bit < window; bit *= 2) mirrored = 2 * mirrored + (point & bit ? 1 : 0);
  const flipped = (point ^ 0x55) % window;
  return [(mirrored + 0.5) / window - 0.5, (flipped + 0.5) / window - 0.5];
}

/** It never repeats, and any few in a row are spread evenly. */
export function movingJitter(turn: number): Jitter {
  return [((0.5 + 0.75487767 * turn) % 1) - 0.5, ((0.5 + 0.56984029 * turn) % 1) - 0.5];
}
