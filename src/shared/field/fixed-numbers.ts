/** The number formats of fixed point. */
import { pow } from '../geometry/portable';
import type { Unit } from './maths/scalar';

/** In size, of a raw value that saturates. */
export const GREATEST = (1n << 63n) - 1n;

/** Up to here a root in doubles is within a half of the true one, and so one step corrects it. */
export const GREATEST_ROOT = 1n << 49n;

/** A length has 16 and an area 32, so a product of lengths is exact. Ratios and rates have 30. */
export function fractionBits(unit: Unit): number {
  return unit > 0 ? 16 * unit : 30;
}

export function saturated(raw: bigint): bigint {
  return raw > GREATEST ? GREATEST : raw < -GREATEST ? -GREATEST : raw;
}

export function toFixed(value: number, unit: Unit): bigint {
  return saturated(BigInt(Math.round(value * pow(2, fractionBits(unit)))));
}
