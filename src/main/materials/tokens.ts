/** Cuts WGSL into words and signs, in one pass. WGSL has no strings, so only comments can hide any. */

export interface Token {
  readonly text: string;
  readonly offset: number;
  /** Braces around it. */
  readonly depth: number;
}

/** A fault at a place in the text. */
export class Slip extends Error {
  constructor(
    readonly offset: number,
    message: string,
  ) {
    super(message);
  }
}

/** With spaces for comments, so that the linker and the compiler cannot disagree on where one ends. */
export function withoutComments(text: string): string {
  const parts: string[] = [];
  const marks = /\/\/|\/\*|\*\//g;
  const lineEnd = /\n|$/g;
  let [kept, depth] = [0, 0];
  const take = (end: number, isComment: boolean): void => {
    const part = text.slice(kept, end);
    parts.push(isComment ? part.replace(/[^\n]/g, ' ') : part);
    kept = end;
  };
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    if (depth === 0 && mark[0] !== '*/') take(mark.index, false);
    if (mark[0] === '/*') depth++;
    else if (mark[0] === '*/' && depth > 0) {
      if (--depth === 0) take(marks.lastIndex, true);
    } else if (mark[0] === '//' && depth === 0) {
      lineEnd.lastIndex = mark.index;
      take((marks.lastIndex = lineEnd.exec(text)!.index), true);
    } else marks.lastIndex--;
  }
  if (depth > 0) throw new Slip(kept, 'this comment has no end');
  take(text.length, false);
  // Text that is pasted from a page has spaces and line breaks of other kinds.
  return parts.join('').replace(/[^\S\n]|\u0085/g, ' ');
}

const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?\w*|\p{XID_Continue}+|::|\S/giu;

export function tokensOf(code: string): Token[] {
  let depth = 0;
  return [...code.matchAll(TOKEN)].map(({ 0: text, index: offset }) => {
    if (text === '}') depth--;
    return { text, offset, depth: text === '{' ? depth++ : depth };
  });
}
