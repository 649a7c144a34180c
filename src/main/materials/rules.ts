/** What a world's own shader may not say. With none of it, a module can only compute from its arguments. */
import { stdWgsl } from 'wesl';

import { quoted } from '../../shared/wording';
import { Slip, type Token } from './tokens';

export interface Rules {
  /** Such as "a material's shader". */
  readonly subject: string;
  /** Kiln's own that it may use, beside `slider`. */
  readonly attributes: readonly string[];
}

const ATTRIBUTES = ['slider', 'must_use', 'size', 'align'];
const DIRECTIVES = ['enable', 'requires', 'diagnostic'];
const DECLARERS = ['fn', 'struct', 'alias', 'const', 'override', 'var'];

function breachAt(
  tokens: readonly Token[],
  i: number,
  { subject, attributes }: Rules,
): string | undefined {
  const [{ text, depth }, next, third] = [tokens[i], tokens[i + 1]?.text, tokens[i + 2]?.text];
  if (text === 'import' || text === '::')
    return `${subject} imports nothing: Kiln's noise is there already`;
  if (text === '@' && ![...ATTRIBUTES, ...attributes].includes(next))
    return `${subject} cannot use @${next ?? ''}: it has no bindings or entry points of its own`;
  if (text === 'var' && next === '<' && third !== 'private' && third !== 'function')
    return `${subject} can only have variables of its own: var, or var<private>`;
  if (text === 'override' && tokens[i - 1]?.text !== ')')
    return 'an override must be a slider: @slider(0, 1) override name = 0.5;';
  if (depth === 0 && DIRECTIVES.includes(text)) return `${subject} cannot use "${text}"`;
  return undefined;
}

/** The names that it declares outside functions. */
export function declarationsIn(tokens: readonly Token[]): Token[] {
  return tokens.flatMap(({ text, depth }, i) => {
    if (depth > 0 || !DECLARERS.includes(text)) return [];
    return tokens[tokens[i + 1]?.text === '<' ? i + 4 : i + 1] ?? [];
  });
}

export function checkRules(tokens: readonly Token[], rules: Rules): void {
  for (const [i, { offset }] of tokens.entries()) {
    const breach = breachAt(tokens, i, rules);
    if (breach) throw new Slip(offset, breach);
  }
  // All modules end up in one, where this would take its place for Kiln's code too.
  const taken = declarationsIn(tokens).find(({ text }) => stdWgsl(text));
  if (taken)
    throw new Slip(taken.offset, `${quoted(taken.text)} is WGSL's own. Choose another name`);
}
