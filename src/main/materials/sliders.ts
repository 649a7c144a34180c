/** Reads a shader's sliders, each declared as `@slider(0, 1) override rust = 0.4;`. It evaluates nothing. */
import { MATERIAL_LIMITS } from '../../shared/limits';
import type { Slider } from '../../shared/protocol/materials';
import { Slip, type Token } from './tokens';

export interface Declared extends Slider {
  /** Of the whole declaration. */
  readonly start: number;
  readonly end: number;
}

const NUMBER = String.raw`((?:- )?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)f?`;
const FORM = new RegExp(
  String.raw`^@ slider \( ${NUMBER} , ${NUMBER} \) override (\S+) (?:: f32 )?= ${NUMBER} ;`,
);

/** More than a declaration can have. */
const MOST_TOKENS = 20;

function commentAbove(text: string, offset: number): string {
  return /^\s*\/\/+(.*)/.exec(text.slice(0, offset).split('\n').at(-2) ?? '')?.[1].trim() ?? '';
}

function declaredAt(tokens: readonly Token[], text: string): Declared {
  const [{ offset: start, depth }] = tokens;
  const found = FORM.exec(tokens.map((token) => token.text).join(' '));
  if (!found || depth > 0)
    throw new Slip(
      start,
      'write a slider outside any function, with plain numbers: @slider(0, 1) override name = 0.5;',
    );
  const [min, max, value] = [1, 2, 4].map((i) => Number(found[i].replace(' ', '')));
  if (![min, max].every((end) => Math.abs(end) <= MATERIAL_LIMITS.sliderValue))
    throw new Slip(start, `a slider reaches at most ${MATERIAL_LIMITS.sliderValue} from zero`);
  if (!(min < max && value >= min && value <= max))
    throw new Slip(start, "a slider's range must rise, and hold its default");
  const end = tokens.find((token) => token.text === ';')!.offset + 1;
  const description = commentAbove(text, start);
  return { name: found[3], min, max, default: value, description, start, end };
}

/** @param text With its comments. */
export function slidersIn(tokens: readonly Token[], text: string): Declared[] {
  const sliders: Declared[] = [];
  for (const [i, { text: sign, offset }] of tokens.entries()) {
    if (sign !== '@' || tokens[i + 1]?.text !== 'slider') continue;
    if (sliders.length === MATERIAL_LIMITS.sliders)
      throw new Slip(offset, `a shader may have at most ${MATERIAL_LIMITS.sliders} sliders`);
    sliders.push(declaredAt(tokens.slice(i, i + MOST_TOKENS), text));
  }
  return sliders;
}
