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
import { rounded } from '../../../shared/wording';
import type { NumberControl } from './fields';
import { roundStep } from './initial';

/** Light and fog span many powers of ten, so a drag multiplies them. By unit: the usual least and most. */
const SPANS: Readonly<Partial<Record<string, readonly [number, number]>>> = {
  lux: [0.01, 200_000],
  cd: [0.1, 1e6],
  nits: [0.1, 1e6],
  '/m': [1e-4, 100],
};

const STEPS_PER_DOUBLING = 24;

/** A range up to this wide is shown as a slider. Wider ones are mere limits. */
const WIDEST_SLIDER = 100;
const SLIDER_STEPS = 200;

/** How far along its slider it is, from 0 to 1. It is 0 if it has none. */
export function shareOf({ unit, min, max }: NumberControl, value: number): number {
  const [least, most] = SPANS[unit] ?? [];
  if (least && most) return clamp(Math.log(value / least) / Math.log(most / least), 0, 1);
  return max - min <= (unit === '°' ? 180 : WIDEST_SLIDER) ? (value - min) / (max - min) : 0;
}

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
  const isOwnMeasure = isAboveMin || min > 0 || (min === 0 && value > size);
  if (unit === 'm') return worth * roundStep((isOwnMeasure ? value : size) / 200 / worth);
  if (unit === '°') return max - min > 45 ? 0.5 : roundStep((max - min) / 2 / SLIDER_STEPS);
  if (max - min <= WIDEST_SLIDER / 4) return roundStep((max - min) / SLIDER_STEPS);
  return roundStep(Math.max(Math.abs(value), unit === '' ? 1 : 100) / 100);
}

/** From nothing it starts at the usual least, and far below that it is nothing again. */
function multiplied(value: number, steps: number, least: number, isRound: boolean): number {
  if (value === 0 && steps <= 0) return 0;
  const wanted = (value || least) * 2 ** (steps / STEPS_PER_DOUBLING);
  if (wanted < Math.min(value, least) / 4) return 0;
  return isRound ? roundStep(wanted) : rounded(wanted, 3);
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
  const span = SPANS[control.unit];
  if (span) return clamp(multiplied(value, steps, span[0], grid !== undefined), min, max);
  const moved = value + step * steps;
  const snapped = grid === undefined ? moved : grid * Math.round(moved / grid);
  const least = isAboveMin ? Math.min(value, min + step) : min;
  return tidy(clamp(isWhole ? Math.round(snapped) : snapped, least, max));
}
