/** The material that a new node gets, which may have to be made first. */
import { freeName } from '../../../shared/document/fresh-name';
import type { JsonObject } from '../../../shared/document/json';
import type { Op } from '../../../shared/protocol/edits';
import { FIRST_SETTINGS, type Finish } from '../settings';

/** Each with the hue, in degrees, at which it ends. */
const HUES = {
  red: 15,
  orange: 42,
  yellow: 70,
  green: 160,
  teal: 195,
  blue: 255,
  purple: 300,
  pink: 345,
};

export interface Finished {
  readonly ops: readonly Op[];
  readonly material: string | undefined;
}

/** For a colour such as "#2f6fd0". */
export function colorName(color: string): string {
  const [r, g, b] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16) / 255);
  const [high, low] = [Math.max(r, g, b), Math.min(r, g, b)];
  if (high - low < 0.12) return high > 0.85 ? 'white' : high < 0.2 ? 'black' : 'grey';
  const hue = (Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b) * 180) / Math.PI;
  const name = Object.entries(HUES).find(([, end]) => (hue + 360) % 360 < end)?.[0] ?? 'red';
  return name === 'orange' && high < 0.65 ? 'brown' : name;
}

export function materialsOf(document: JsonObject): Readonly<Record<string, JsonObject>> {
  return (document.materials ?? {}) as Record<string, JsonObject>;
}

/** A chosen material may have been removed since. Paint then falls back on a colour, as it needs one. */
export function usableFinish(document: JsonObject, finish: Finish, paints: boolean): Finish {
  const isGone =
    finish && 'material' in finish && !Object.hasOwn(materialsOf(document), finish.material);
  return (!isGone && finish) || (paints ? FIRST_SETTINGS.finishes.paint : null);
}

/** A colour that a material has already is that material. */
export function finished(document: JsonObject, finish: NonNullable<Finish>): Finished {
  if ('material' in finish) return { ops: [], material: finish.material };
  const materials = materialsOf(document);
  const names = Object.keys(materials);
  const known = names.find((name) => String(materials[name].color).toLowerCase() === finish.color);
  if (known !== undefined) return { ops: [], material: known };
  const material = freeName(colorName(finish.color), new Set(names));
  const value = { color: finish.color };
  const at = Object.keys(document).indexOf('creations');
  const op: Op = document.materials
    ? { op: 'insert', path: ['materials', material], value }
    : { op: 'insert', path: ['materials'], value: { [material]: value }, at };
  return { ops: [op], material };
}
