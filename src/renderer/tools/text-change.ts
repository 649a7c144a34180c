/** Replaces the characters from `start` up to `end`. */
export interface TextChange {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** One change, of whole lines, so that a cursor outside it stays and no character is split. */
export function textChange(before: string, after: string): TextChange {
  const shorter = Math.min(before.length, after.length);
  let [start, kept] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start > 0 && before[start - 1] !== '\n') start--;
  while (
    kept < shorter - start &&
    before[before.length - kept - 1] === after[after.length - kept - 1]
  )
    kept++;
  while (kept > 0 && before[before.length - kept] !== '\n') kept--;
  return { start, end: before.length - kept, text: after.slice(start, after.length - kept) };
}
