import type { Light } from '../document/look/light';

/** Lux at which a lamp with no range of its own ends. */
const FAINTEST = 0.01;

/** In metres. */
export function rangeOf({ range, intensity }: Exclude<Light, { type: 'sun' }>): number {
  return range ?? (Math.sqrt(intensity / FAINTEST) || 1);
}
