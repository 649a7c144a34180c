import type { Spot } from '../document/look/light';

/** About the least that float32 can tell from a cosine of 1. */
const LEAST_STEP = 1e-6;

/** The cosine at a spot's edge, and how far above that it has its full strength. */
export function coneOf({ angle, softness }: Spot): { edge: number; blend: number } {
  const edge = Math.min(Math.cos((angle * Math.PI) / 180), 1 - LEAST_STEP);
  return { edge, blend: Math.max(softness * (1 - edge), LEAST_STEP / 4) };
}
