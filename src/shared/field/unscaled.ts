/**
 * Takes the scale out of a tape's frames, and puts it into the lengths. Fixed point has one step
 * whatever the size, so a ball of 1 m scaled by 1,000 would otherwise be a thousand times coarser
 * than one of 1 km. Every kernel is true to its units, so this changes nothing but the rounding.
 */
import { pow } from '../geometry/portable';
import { clamp } from '../geometry/vector';
import { type Kernel, unitOf } from './kernels';
import { type Instruction, SCALE_WORD } from './tape';

/** In metres: what stands for `FAR`. No query reaches it, and its sums stay far within 64 bits. */
const FAR_ENOUGH = 2 ** 30;

/**
 * The words of an instruction in a solid that is `zoom` times as large.
 * @param outer The scale of the nearest warp around it, whose point is that many times as large too.
 */
export function unscaled(step: Instruction, kernel: Kernel, zoom: number, outer: number): number[] {
  const { kind, data } = step;
  if (kind === 'constant' || kind === 'pending')
    return [clamp(data[0] * zoom, -FAR_ENOUGH, FAR_ENOUGH)];
  const isFramed = kind !== 'blend' && kind !== 'offset';
  const own = isFramed ? data[SCALE_WORD] : 1;
  return data.map((word, i) => {
    if (isFramed && i <= SCALE_WORD)
      return i < 3 ? word * outer * zoom : i < SCALE_WORD ? (word * own) / outer : 1;
    return word * pow(own * zoom, unitOf(kernel, i));
  });
}

/** Gives each instruction in turn, with the scale of the nearest warp around it. */
export function eachWithOuter(
  tape: readonly Instruction[],
  visit: (step: Instruction, outer: number, index: number) => void,
): void {
  const scales = [1];
  for (let i = 0; i < tape.length; i++) {
    const step = tape[i];
    if (step.kind === 'leave') scales.pop();
    visit(step, scales[scales.length - 1], i);
    if (step.kind === 'enter') scales.push(step.data[SCALE_WORD]);
  }
}
