/**
 * A shape that is united or subtracted leaves the running distance as it is, to the bit, wherever its
 * value is a seam's width past it. Most shapes of a short tape are that far at most points, and a
 * ball around one tells so for a fraction of its cost.
 */
import { dot, type Vector } from '../geometry/vector';
import { type Instruction, SCALE_WORD } from './tape';

const ROUNDING = 1e-9;

/**
 * The radius of a ball about its frame's origin, whose distance its value is never less than.
 * @param words As `unscaled` gives them.
 */
export function ballAround(step: Instruction, words: readonly number[], zoom: number): number {
  const radius = step.kind === 'shape' && step.detail.definition.ball?.(step.piece!.fields);
  if (!radius) return Infinity;
  const rows = [3, 6, 9].map((i): Vector => [words[i], words[i + 1], words[i + 2]]);
  // No row is longer than 1, so these are a turn or a reflection.
  const keepsLengths = rows.every((row) => dot(row, row) > 1 - ROUNDING);
  return keepsLengths ? radius * step.data[SCALE_WORD] * zoom : Infinity;
}

/** The sign that a blend gives the running distance before it takes the minimum, or 0 if it is not so simple. */
export function signOfPassing(step: Instruction | undefined): number {
  const signs = step?.kind === 'blend' ? step.detail.definition.signs : undefined;
  return signs?.inner === 1 ? signs.outer : 0;
}
