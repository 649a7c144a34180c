/** Splits console text into commands, and those into words, quoted strings and JSON values. */
import { Refusal } from '../refusal';
import { quoted } from '../wording';

export interface Token {
  /** As typed; for a quoted string, what it says. */
  readonly text: string;
  /** A word is its text, unless it reads as a JSON number, boolean or null. */
  readonly value: unknown;
  readonly isWord: boolean;
}

export const LONGEST_CONSOLE_TEXT = 2 ** 22;

const WORD = /[^\s;]+/y;
const JSON_WORD = /^(?:-?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|true|false|null)$/;
const COMMENT = /(?:#|\/\/)[^\r\n]*/y;

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

/** The index after the quote that closes the one at `start`. Single quotes know no escapes. */
function endOfString(text: string, start: number): number {
  const quote = text[start];
  for (let at = start + 1; at < text.length && text[at] !== '\n'; at++) {
    if (text[at] === quote) return at + 1;
    if (text[at] === '\\' && quote === '"') at++;
  }
  throw new Refusal(`the quote in ${quoted(text.slice(start, start + 81))} is never closed`);
}

function endOfBrackets(text: string, start: number): number {
  for (let at = start, depth = 0; at < text.length;) {
    if ('[{'.includes(text[at])) depth++;
    else if (']}'.includes(text[at]) && --depth === 0) return at + 1;
    at = text[at] === '"' ? endOfString(text, at) : at + 1;
  }
  throw new Refusal(`the bracket in ${quoted(text.slice(start, start + 81))} is never closed`);
}

function parseJson(source: string, advice: string): unknown {
  try {
    return JSON.parse(source);
  } catch {
    throw new Refusal(`${quoted(source)} is not valid JSON: ${advice}`);
  }
}

function tokenAt(text: string, at: number): [token: Token, end: number] {
  if ('"\''.includes(text[at])) {
    const source = text.slice(at, endOfString(text, at));
    const advice = 'double each backslash, or use single quotes';
    const value = text[at] === '"' ? (parseJson(source, advice) as string) : source.slice(1, -1);
    return [{ text: value, value, isWord: false }, at + source.length];
  }
  if ('[{'.includes(text[at])) {
    const source = text.slice(at, endOfBrackets(text, at));
    const value = parseJson(source, 'separate its parts with commas, and quote its keys');
    return [{ text: source, value, isWord: false }, at + source.length];
  }
  const word = matchAt(WORD, text, at)!;
  const literal = (): unknown => (Number.isNaN(Number(word)) ? JSON.parse(word) : Number(word));
  return [
    { text: word, value: JSON_WORD.test(word) ? literal() : word, isWord: true },
    at + word.length,
  ];
}

/** `;` or a new line ends a command. In a command's place, `#` or `//` starts a comment. */
export function parseConsoleText(text: string): Token[][] {
  if (text.length > LONGEST_CONSOLE_TEXT) {
    throw new Refusal(`console text may be at most ${LONGEST_CONSOLE_TEXT} characters long`);
  }
  const commands: Token[][] = [[]];
  for (let at = 0; at < text.length;) {
    const current = commands[commands.length - 1];
    const comment = current.length === 0 ? matchAt(COMMENT, text, at) : undefined;
    if (comment) {
      at += comment.length;
    } else if (/[\s;]/.test(text[at])) {
      if (current.length > 0 && ';\r\n'.includes(text[at])) commands.push([]);
      at++;
    } else {
      const [token, end] = tokenAt(text, at);
      current.push(token);
      at = end;
    }
  }
  return commands.filter((tokens) => tokens.length > 0);
}

/** One argument that reads back as exactly this text, whatever it holds. */
export function asArgument(text: string): string {
  return JSON.stringify(text);
}
