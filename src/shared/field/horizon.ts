/**
 * How far a node of a list can matter.
 *
 * A sharp blend matters only where the node's value is within the band. A smooth one has no fixed
 * halo: it changes a running distance far from zero, and each later seam carries that change up to
 * its width k nearer. But a seam that moves a value by s scales the change by at most 1 - √(s/k),
 * so over a way of d it fades by at least e^(-2.45 d/k), however the seams are spaced.
 */
import { sizeOf } from '../geometry/box';
import { boundsOf } from './analysis';
import type { BlendDefinition } from './definition';
import type { FieldNode } from './program';

/** In widths of the widest seam. A change fades to 1e-17 of one, which float32 is 1e9 times too coarse to hold. */
const FADED = 16;

export interface Term {
  readonly node: FieldNode | undefined;
  readonly blend: BlendDefinition;
  readonly smooth: number;
  /** As `depthOf` gives it. */
  readonly depth: number;
}

/** In metres: more than the field falls below zero. */
export function depthOf(node: FieldNode | undefined): number {
  const bounds = boundsOf(node);
  if (bounds.state === 'bounded') return Math.min(...sizeOf(bounds.box));
  return bounds.state === 'empty' ? 0 : Infinity;
}

/**
 * In metres: where a node's value is above this, leaving it out changes no value within `band` of
 * zero. It is rounded up to steps, so that most edits leave it as it is.
 * @param painted Whether materials differ. A cut shows that of the solid in which it lies deepest,
 *   so exact values then matter as deep as any solid goes that is added to another.
 */
export function horizonOf(list: readonly Term[], band: number, painted: boolean): number {
  let [total, widest, deepest] = [0, 0, 0];
  let isFirst = true;
  for (const { node, blend, smooth, depth } of list) {
    // An `xor` has two seams.
    total += 2 * smooth;
    widest = Math.max(widest, smooth);
    if (!blend.adds || !node) continue;
    if (painted && !isFirst) deepest = Math.max(deepest, depth);
    isFirst = false;
  }
  const horizon = band + deepest + Math.min(total, FADED * widest);
  return 2 ** (Math.ceil(8 * Math.log2(horizon)) / 8);
}
