/** Shortens an answer so that it keeps its outline, and says what is left out. */
import { isContainer, isList } from '../../shared/document/json';
import { counted } from '../../shared/wording';

/** From the most generous: how deep a summary goes, and how many entries of each list or object it keeps. */
const OUTLINES = [
  [8, 32],
  [6, 16],
  [4, 12],
  [3, 8],
  [2, 24],
  [2, 6],
  [1, 24],
  [0, 0],
] as const;

const LONGEST_STRING = 200;

/** A cut can part the two halves of a character, and some readers refuse JSON with one half. */
function whole(text: string): string {
  return text.replace(/\p{Cs}/gu, '');
}

function outlineOf(value: unknown, depth: number, breadth: number): unknown {
  if (typeof value === 'string' && value.length > LONGEST_STRING)
    return `${whole(value.slice(0, LONGEST_STRING))}… (${counted(value.length, 'character')})`;
  if (!isContainer(value)) return value;
  const [entries, noun] = [Object.entries(value), isList(value) ? 'item' : 'key'];
  const isVector = entries.length <= 4 && entries.every(([, item]) => typeof item === 'number');
  if (isVector) return value;
  if (depth === 0) return `… ${counted(entries.length, noun)}`;
  const kept = entries
    .slice(0, breadth)
    .map(([key, item]): [string, unknown] => [key, outlineOf(item, depth - 1, breadth)]);
  if (entries.length > breadth)
    kept.push(['…', `… ${counted(entries.length - breadth, `more ${noun}`)}`]);
  return isList(value) ? kept.map(([, item]) => item) : Object.fromEntries(kept);
}

function summaryOfJson(text: string, most: number): string | undefined {
  try {
    const value: unknown = JSON.parse(text);
    for (const [depth, breadth] of OUTLINES) {
      const summary = JSON.stringify(outlineOf(value, depth, breadth));
      if (summary.length <= most) return summary;
    }
  } catch {
    // It is not JSON.
  }
  return undefined;
}

/** The end is kept too, since totals and failures come last. */
function summaryOfLines(text: string, most: number): string {
  const gap = (left: string): string =>
    `\n… ${counted(left.split('\n').length, 'line')} (${counted(left.length, 'character')}) left out …\n`;
  const room = Math.max(most - gap(text).length, 0);
  const [start, end] = [Math.floor(0.7 * room), text.length - Math.floor(0.3 * room)];
  const [lastBreak, firstBreak] = [text.lastIndexOf('\n', start), text.indexOf('\n', end)];
  const head = text.slice(0, lastBreak > start / 2 ? lastBreak : start);
  const tail = text.slice(firstBreak < 0 ? end : firstBreak + 1);
  const left = text.slice(head.length, text.length - tail.length).trim();
  return whole(head + gap(left) + tail);
}

/** It has at most `most` characters, which must be 100 or more. JSON stays JSON. */
export function summaryOf(text: string, most: number): string {
  if (text.length <= most) return text;
  return summaryOfJson(text, most) ?? summaryOfLines(text, most);
}

/** Several answers, in `most` characters. The short ones stay whole, and the long ones share the rest. */
export function summaryOfAll(answers: readonly string[], most: number): string {
  const lengths = answers.map(({ length }) => length).sort((a, b) => a - b);
  let [room, share] = [most - answers.length + 1, Infinity];
  for (const [i, length] of lengths.entries()) {
    const even = Math.floor(room / (lengths.length - i));
    if (length > even) {
      share = Math.max(even, LONGEST_STRING);
      break;
    }
    room -= length;
  }
  const joined = answers.map((answer) => summaryOf(answer, share)).join('\n');
  return joined.length <= most ? joined : summaryOfLines(joined, most);
}
