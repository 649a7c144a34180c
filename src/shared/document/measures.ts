/** Sizes and volumes in the user's units. */
import type { Vector } from '../geometry/vector';
import { formatNumber, type LengthUnit, METRES_PER } from './units';

/** Such as "30 × 10 × 30 mm". */
export function formatSize(size: Vector, unit: LengthUnit): string {
  return `${size.map((side) => formatNumber(side / METRES_PER[unit], 4)).join(' × ')} ${unit}`;
}

/** Such as "9000 mm³". */
export function formatVolume(cubicMetres: number, unit: LengthUnit): string {
  return `${formatNumber(cubicMetres / METRES_PER[unit] ** 3, 4)} ${unit}³`;
}
