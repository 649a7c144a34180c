/**
 * How far a node of a list can matter.
 *
 * A sharp boolean matters only where the node's value is within the band. A smooth one has no fixed
 * halo: it changes a running distance far from zero, and each later seam carries that change up to
 * its width nearer. But most seams also scale the change down, so that over their `fading` it shrinks
 * to 1e-17 of a width, which float32 is 1e9 times too coarse to hold. What does not fade adds up.
 */
import { log2, pow } from '../geometry/portable';
import type { Entrant } from './builder';

export interface Term extends Entrant {
  /** As `depthOf` gives it. */
  readonly depth: number;
}

/**
 * In metres: where a node's value is above this, leaving it out changes no value within `band` of
 * zero. It is rounded up to steps, so that most edits leave it as it is.
 * @param painted Whether materials differ. A cut shows that of the solid in which it lies deepest,
 *   so exact values then matter as deep as any solid goes that is added to another.
 */
export function horizonOf(list: readonly Term[], band: number, painted: boolean): number {
  let [total, faded, unfading, deepest] = [0, 0, 0, 0];
  let isFirst = true;
  for (const term of list) {
    const { node, blend, seam, depth } = term;
    // An `xor` has two seams.
    const carried = 2 * seam.width;
    if (blend.carry || seam.definition.fading === Infinity) {
      unfading += blend.carry?.(term) ?? carried;
    } else {
      total += carried;
      faded = Math.max(faded, seam.definition.fading * seam.width);
    }
    if (!blend.adds || !node) continue;
    if (painted && !isFirst) deepest = Math.max(deepest, depth);
    isFirst = false;
  }
  const horizon = band + deepest + Math.min(total, faded) + unfading;
  return pow(2, Math.ceil(8 * log2(horizon)) / 8);
}
