/** One tape that the pruner takes for two versions at once, which halves the work of comparing them. */
import { LIMITS } from '../limits';
import { union } from './blends/union';
import type { BlendDefinition } from './definition';
import { SHARP } from './joint';
import { type Instruction, instruction, sameTape, type Tape } from './tape';

/** Its range holds both of its operands', and it stays or goes with both. Its value is never used. */
const either: BlendDefinition = {
  ...union,
  signs: undefined,
  forward(a, b) {
    a.low = Math.min(a.low, b.low);
    a.high = Math.max(a.high, b.high);
  },
  backward(a, b) {
    a.low = b.low = -Infinity;
    a.high = b.high = Infinity;
  },
};

/** Where a short tape lacks it, that tape is true to both versions. */
export const EITHER = instruction('blend', 'union_sharp', [0, 0], { definition: either, ...SHARP });

/** Nothing unless they differ in shapes alone, as they do when some are moved or resized. */
export function eitherOf(before: Tape, after: Tape): Tape | undefined {
  if (before.length !== after.length) return undefined;
  const both: Instruction[] = [];
  for (let i = 0; i < after.length; i++) {
    both.push(after[i]);
    if (before[i] === after[i] || sameTape([before[i]], [after[i]])) continue;
    if (before[i].kind !== 'shape' || after[i].kind !== 'shape') return undefined;
    both.push(before[i], EITHER);
  }
  return both.length <= LIMITS.instructions ? both : undefined;
}
