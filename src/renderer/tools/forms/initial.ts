/** Values to start from, and the sizes that they and the steps of a drag are scaled to. */
import { extensionOf, FILE_KINDS } from '../../../shared/assets/recipes';
import type { JsonObject } from '../../../shared/document/json';
import { isList } from '../../../shared/document/json';
import { tidy } from '../../../shared/document/units';
import { clamp } from '../../../shared/geometry/vector';
import { rounded } from '../../../shared/wording';
import type { Field, NumberControl, Variant } from './fields';

/** As shares of the size. Any other length starts at the whole size. */
const SHARES: Readonly<Record<string, number>> = {
  radius: 0.5,
  tube: 0.15,
  innerRadius: 0.2,
  topWidth: 0.5,
  period: 0.5,
  pitch: 0.15,
  clearance: 0.01,
  thickness: 0.05,
  amount: 0.05,
  spacing: 1.5,
  range: 20,
  distance: 50,
};

/** In metres: of the things in a sky. */
export const SKY_SIZE = 2000;

export const NEW_SKY = { type: 'physical', stars: {} };

const STARTS: Readonly<Record<string, (size: number) => unknown>> = {
  radii: (size) => [size / 2, size / 4, size / 4],
  direction: () => [-1, -2, -1],
  text: () => 'Text',
  intensity: () => 20_000,
  sky: () => NEW_SKY,
  // It hides a tenth of what is six sizes away, which is as far as the view looks.
  fog: (size) => ({ density: rounded(Math.min(0.018 / size, 1e4), 2), falloff: tidy(3 * size) }),
  joint: () => 0.25,
  luminance: () => 8000,
  verticalExponent: () => 2,
  rate: (size) => rounded(90 / size, 2),
  min: (size) => [-size, -size, -size],
};

function initialNumber(
  { unit, isWhole, min, max }: NumberControl,
  key: string,
  size: number,
): number {
  return clamp(unit === 'm' ? tidy(size * (SHARES[key] ?? 1)) : isWhole ? 6 : 1, min, max);
}

/** @param size Of what it is for, in metres. */
export function initialValue({ key, control, fallback, start }: Field, size: number): unknown {
  const known = fallback ?? start ?? STARTS[key]?.(size);
  if (known !== undefined) return known;
  const half = size / 2;
  switch (control.kind) {
    case 'number':
      return initialNumber(control, key, size);
    case 'vector':
      return control.parts.map((part, i) =>
        part.isWhole ? [3, 1, 1][i] : initialNumber(part, key, size),
      );
    case 'points':
      return control.isClosed
        ? [
            [0, -half],
            [half, -half],
            [half / 2, half],
            [0, half],
          ]
        : [-half, half].map((y) => [0, y, 0, size / 4].slice(0, control.parts.length));
    case 'choice':
      return control.options[0];
    case 'object':
      return initialEntry(control.fields, size);
    case 'variants': {
      const [{ name, fields }] = control.variants;
      return { [control.tag]: name, ...initialEntry(fields, size) };
    }
    case 'color':
      return '#e8834a';
    case 'flag':
      return false;
    case 'stack':
    case 'loops':
      return [];
    default:
      return '';
  }
}

export function initialEntry(fields: readonly Field[], size: number): JsonObject {
  const required = fields.filter(({ isRequired }) => isRequired);
  return Object.fromEntries(required.map((field) => [field.key, initialValue(field, size)]));
}

/** The entry as another kind of shape or light. It keeps the keys that both kinds have. */
export function asVariant(
  entry: JsonObject,
  tag: string,
  { name, fields }: Variant,
  size: number,
): JsonObject {
  const fits = ([key, value]: [string, unknown]): boolean => {
    const control = fields.find((field) => field.key === key)?.control;
    if (control?.kind === 'file')
      return FILE_KINDS[control.of].some((each) => each === extensionOf(value as string));
    if (control?.kind !== 'points' && control?.kind !== 'loops')
      return key === tag || control !== undefined;
    const points = (control.kind === 'loops' ? (value as unknown[]).flat() : value) as number[][];
    return points.every((point) => point.every((x, i) => x >= control.parts[i].min));
  };
  const kept = Object.fromEntries(Object.entries(entry).filter(fits));
  return { [tag]: name, ...initialEntry(fields, size), ...kept, ...{ [tag]: name } };
}

/** Roughly how large a shape is, from its own lengths. Nothing if it has none. */
export function sizeOfShape(entry: JsonObject, fields: readonly Field[]): number | undefined {
  const longest = (value: unknown): number =>
    isList(value)
      ? value.reduce((most: number, part) => Math.max(most, longest(part)), 0)
      : Math.abs(value as number);
  const lengths = fields.map(({ key, control, isRequired }) => {
    const { unit } = 'parts' in control ? control.parts[0] : (control as Partial<NumberControl>);
    const isOwn = isRequired && unit === 'm';
    return isOwn ? longest(entry[key]) * (key.startsWith('radi') ? 2 : 1) : 0;
  });
  return rounded(Math.max(0, ...lengths), 2) || undefined;
}

/** The nearest of 1, 2 or 5 times a power of ten. */
export function roundStep(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  const lead = value / power;
  return tidy(power * (lead < 1.5 ? 1 : lead < 3.5 ? 2 : lead < 7.5 ? 5 : 10));
}

/** About 100 cells across: fine enough to look smooth, and quick enough to sculpt. */
export function suggestedCell(size: readonly number[]): number {
  return roundStep(Math.max(...size) / 100);
}

/** Its keys start at these values, so that adding one changes nothing in the picture. */
export function startingAt(field: Field, values: Readonly<Record<string, unknown>>): Field {
  if (field.control.kind !== 'object') return field;
  const fields = field.control.fields.map((each) => {
    const value = values[each.key];
    return typeof value === 'number'
      ? { ...each, start: rounded(value, 3) }
      : startingAt(each, values);
  });
  return { ...field, control: { kind: 'object', fields } };
}
