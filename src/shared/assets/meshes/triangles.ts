import type { Box } from '../../geometry/box';
import { perAxis } from '../../geometry/vector';
import { FILE_LIMITS } from '../../limits';
import { Refusal } from '../../refusal';
import { counted, quoted } from '../../wording';

/** A mesh as a file has it: it may be open, and its triangles may face either way. */
export interface Triangles {
  readonly positions: Float32Array<ArrayBuffer>;
  readonly indices: Uint32Array<ArrayBuffer>;
}

export function refuseManyTriangles(count: number): void {
  if (count > FILE_LIMITS.triangles)
    throw new Refusal(`it has more than ${counted(FILE_LIMITS.triangles, 'triangle')}`);
}

/** Each triangle has corners of its own. */
export function soupOf(positions: Float32Array<ArrayBuffer>): Triangles {
  return { positions, indices: new Uint32Array(positions.length / 3).map((_, i) => i) };
}

export function boxOf(positions: Float32Array): Box {
  const extreme = (pick: (a: number, b: number) => number, axis: number): number => {
    let best = positions[axis];
    for (let i = axis; i < positions.length; i += 3) best = pick(best, positions[i]);
    return best;
  };
  return { min: perAxis((i) => extreme(Math.min, i)), max: perAxis((i) => extreme(Math.max, i)) };
}

/** Calls `read` with the words of each line that has any. A refusal gets the line's number. */
export function readLines(text: string, read: (words: string[]) => void): void {
  const lines = /([^\r\n]*)(?:\r\n?|\n|$)/y;
  let [words, length]: [string[], number] = [[], 0];
  for (let number = 1; lines.lastIndex < text.length; number++) {
    const line = lines.exec(text)![1].split('#', 1)[0].trim();
    if (line === '') continue;
    try {
      if ((length += line.length) > LONGEST_LINE) throw new Refusal('it is too long');
      // Elsewhere a last backslash is more likely the end of a Windows path.
      const goesOn = line.endsWith('\\') && (words.length > 0 || /^[fv]\s/.test(line));
      for (const word of (goesOn ? line.slice(0, -1) : line).match(/\S+/g) ?? []) words.push(word);
      if (goesOn) continue;
      read(words);
      [words, length] = [[], 0];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const isLast = lines.lastIndex === text.length && !/[\r\n]/.test(text.at(-1)!);
      throw new Refusal(`${isLast ? 'it is cut short in ' : ''}line ${number}: ${error.message}`);
    }
  }
}

/** In characters: room for the largest face. */
const LONGEST_LINE = 32 * FILE_LIMITS.faceCorners;

/** Appends the three numbers that follow a line's first word. */
export function addPoint(words: readonly string[], coordinates: number[]): void {
  if (words.length < 4) throw new Refusal('a vertex needs three numbers');
  for (let i = 1; i <= 3; i++) {
    const value = Number(words[i]);
    if (!Number.isFinite(value)) throw new Refusal(`${quoted(words[i])} is not a number`);
    coordinates.push(value);
  }
  refuseManyTriangles(coordinates.length / 9);
}
