/** Sets a text in a font. */
import type { Font } from 'fontkit';

import type { Corner, Loop } from '../../field/parts/profile';
import { clamp } from '../../geometry/vector';
import { Refusal } from '../../refusal';
import { quoted } from '../../wording';
import type { Outlines } from '../digests';
import type { Recipes } from '../recipes';
import { type Area, filled, islandsOf, STEPS_PER_TOLERANCE } from './areas';
import { CornerBudget, runsOf } from './curves';

/** Of the em, for a font that has no "H" to measure. */
const CAPITAL = 0.7;

/** The share of a line's width that lies left of the origin. */
const LEFT_OF_ORIGIN = { left: 0, centre: 0.5, right: 1 };

const MOST_LISTED = 8;

/** Each letter with its accents, in whichever of its two spellings the font has. */
function spelledFor(font: Font, line: string): string {
  const has = (text: string): boolean =>
    [...text].every(
      (character) =>
        font.hasGlyphForCodePoint(character.codePointAt(0)!) || /\p{DI}/u.test(character),
    );
  const lacking = new Set<string>();
  const spelled = line.replace(/\P{M}\p{M}*|\p{M}+/gu, (letter) => {
    const spelling = [letter.normalize('NFC'), letter.normalize('NFD')].find(has);
    if (spelling === undefined && !/^\s$/.test(letter)) lacking.add(letter.normalize('NFC'));
    return spelling ?? ' ';
  });
  if (lacking.size === 0) return spelled;
  const code = (character: string): string =>
    `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`;
  const listed = [...lacking]
    .slice(0, MOST_LISTED)
    .map((letter) => `${quoted(letter)} (${[...letter].map(code).join(' ')})`);
  const more = lacking.size > MOST_LISTED ? ', …' : '';
  throw new Refusal(
    `it has no ${listed.join(', ')}${more}. Change the text, or name another "font"`,
  );
}

function capitalHeightOf(font: Font): number {
  const code = 'H'.codePointAt(0)!;
  const height = font.hasGlyphForCodePoint(code) ? font.glyphForCodePoint(code).bbox.maxY : 0;
  return height > 0 ? height : CAPITAL * font.unitsPerEm;
}

/** The origin is halfway between the top of the first line's capitals and the last baseline. */
export function letteringOf(font: Font, recipe: Recipes['lettering']): Outlines {
  const { text, height, align, lineSpacing, letterSpacing } = recipe;
  const tolerance = clamp(recipe.tolerance, height / 1e5, height / 500);
  const step = tolerance / STEPS_PER_TOLERANCE;
  const metresPerUnit = height / capitalHeightOf(font);
  const lines = text.replaceAll('\t', '    ').split(/\r\n?|[\n\u2028\u2029]/);
  // A ligature would keep its letters together.
  const joins = letterSpacing === 0;
  const budget = new CornerBudget();

  const area: Area = lines.flatMap((line, row) => {
    const { glyphs, positions } = font.layout(spelledFor(font, line), { liga: joins, clig: joins });
    const baseline = height * (lineSpacing * ((lines.length - 1) / 2 - row) - 0.5);
    let [pen, gap] = [0, 0];
    const origins = positions.map(({ xAdvance, xOffset, yOffset }): Corner => {
      // An accent has no advance, and stays with its letter.
      if (xAdvance !== 0) [pen, gap] = [pen + gap, letterSpacing];
      const x = pen + metresPerUnit * xOffset;
      pen += metresPerUnit * xAdvance;
      return [x, baseline + metresPerUnit * yOffset];
    });
    return glyphs.flatMap((glyph, i) => {
      const [left, bottom] = [origins[i][0] - LEFT_OF_ORIGIN[align] * pen, origins[i][1]];
      const loops = runsOf(glyph.path.toSVG(), tolerance / metresPerUnit, budget).map(
        ({ corners }): Loop =>
          corners.map(([x, y]) => [
            (left + metresPerUnit * x) / step,
            (bottom + metresPerUnit * y) / step,
          ]),
      );
      return filled(loops, 'nonzero');
    });
  });
  const islands = islandsOf(area, (x, y) => [step * x, step * y]);
  if (islands.length === 0) throw new Refusal(`it gives the text ${quoted(text)} no outlines`);
  return { islands, notes: [] };
}
