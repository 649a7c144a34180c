/** How a number is shown, read, dragged and stepped. */
import {
  formatNumber,
  type LengthUnit,
  METRES_PER,
  parseAngle,
  parseLength,
  parseNumber,
  tidy,
} from '../../../shared/document/units';
import { clamp } from '../../../shared/geometry/vector';
import type { NumberControl } from './fields';
import { roundStep } from './initial';

export function unitOf({ unit }: NumberControl, units: LengthUnit): string {
  return unit === 'm' ? units : unit;
}

function worthOf({ unit }: NumberControl, units: LengthUnit): number {
  return unit === 'm' ? METRES_PER[units] : 1;
}

/** Without its unit. */
export function shownNumber(
  value: number,
  control: NumberControl,
  units: LengthUnit,
  digits?: number,
): string {
  return formatNumber(value / worthOf(control, units), digits);
}

/** Gives nothing if the text is no such number. Whether it is in range is for the host to say. */
export function typedNumber(
  text: string,
  { unit, isWhole }: NumberControl,
  units: LengthUnit,
): number | undefined {
  const value =
    unit === 'm'
      ? parseLength(text, units)
      : unit === '°'
        ? parseAngle(text)
        : parseNumber(text, unit);
  return isWhole && value !== undefined ? Math.round(value) : value;
}

/**
 * How much a pixel of dragging changes it: a round number of the units that are shown.
 * @param size Of what it belongs to, in metres.
 */
export function stepOf(
  control: NumberControl,
  value: number,
  size: number,
  units: LengthUnit,
): number {
  const { unit, isWhole, min, max, isAboveMin } = control;
  const worth = worthOf(control, units);
  if (isWhole) return 0.1;
  if (unit === 'm') return worth * roundStep((isAboveMin ? value : size) / 200 / worth);
  if (unit === '°') return 0.5;
  if (max - min <= 1) return 0.005;
  return roundStep(Math.max(Math.abs(value), unit === '' ? 1 : 100) / 100);
}

/** So many steps on, and within range. With `grid`, at the nearest multiple of that. */
export function stepped(
  control: NumberControl,
  value: number,
  step: number,
  steps: number,
  grid?: number,
): number {
  const { min, max, isAboveMin, isWhole } = control;
  const moved = value + step * steps;
  const snapped = grid === undefined ? moved : grid * Math.round(moved / grid);
  const least = isAboveMin ? Math.min(value, min + step) : min;
  return tidy(clamp(isWhole ? Math.round(snapped) : snapped, least, max));
}
