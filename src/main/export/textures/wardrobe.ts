/**
 * Which colour texture each copy of a solid gets, and which tint over it. Copies that differ cannot
 * share a material in an engine, so their number is bounded.
 */
import { bytesOfColor, linearColor } from '../../../shared/document/color';
import type { Placed } from '../../../shared/document/placements';
import { scramble } from '../../../shared/geometry/scramble';
import type { Vector } from '../../../shared/geometry/vector';
import type { Copy } from './painting';

export const MOST_COLOR_TEXTURES = 8;
const MOST_TONES = 32;

/** Copies that look the same. */
export interface Outfit {
  /** The copy whose tone they take. */
  readonly model: Copy;
  /** If their colour has no texture: its share of the one that they use. */
  readonly share?: Vector;
  readonly ids: number[];
}

/** One colour texture. */
export interface Sheet {
  /** All have the same id, since a placement's id moves a pattern, and they share its bumps. */
  readonly model: Copy;
  readonly outfits: readonly Outfit[];
}

function inTones(color: string | undefined, ids: readonly number[]): Outfit[] {
  const outfits = ids.slice(0, MOST_TONES).map((id) => ({ model: { id, color }, ids: [id] }));
  for (const id of ids.slice(MOST_TONES)) outfits[(scramble(id) >>> 0) % MOST_TONES].ids.push(id);
  return outfits;
}

/** For colours that are too many: a grey as bright as the brightest of them, which each then tints. */
function greySheet(id: number, colors: readonly (readonly [string, number[]])[]): Sheet {
  const byte = colors.reduce((most, [color]) => Math.max(most, ...bytesOfColor(color)), 1);
  const model = { id, color: `#${byte.toString(16).padStart(2, '0').repeat(3)}` };
  const [grey] = linearColor(model.color);
  const outfits = colors.map(([color, ids]): Outfit => {
    const [red, green, blue] = linearColor(color);
    return { model, ids, share: [red / grey, green / grey, blue / grey] };
  });
  return { model, outfits };
}

/** @param varies Whether a material may look different on each placement. */
export function sheetsFor(copies: readonly Placed[], varies: boolean): Sheet[] {
  const [{ id }] = copies;
  const byColor = new Map<string | undefined, number[]>();
  for (const copy of copies)
    if (!byColor.get(copy.entry.color)?.push(copy.id)) byColor.set(copy.entry.color, [copy.id]);
  const need = ([color, ids]: [string | undefined, number[]]): number =>
    color === undefined ? Infinity : ids.length;
  const colors = [...byColor].sort((a, b) => need(b) - need(a));
  const rest = colors.splice(MOST_COLOR_TEXTURES) as [string, number[]][];
  const sheets = colors.map(([color, ids]) => {
    const model = { id, color };
    return { model, outfits: varies ? inTones(color, ids) : [{ model, ids }] };
  });
  return rest.length > 0 ? [...sheets, greySheet(id, rest)] : sheets;
}
