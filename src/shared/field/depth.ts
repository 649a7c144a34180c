import { sizeOf } from '../geometry/box';
import { boundsOf, lipschitzOf } from './analysis';
import type { Interval } from './definition';
import type { FieldNode } from './program';
import { FAR } from './tape';

/** In metres: more than the field falls below zero. A warp may shrink a solid and leave it as deep. */
export function depthOf(node: FieldNode | undefined): number {
  const lowest = node ? rangeOf(node).low : 0;
  return lowest > -FAR / 2 ? Math.max(-lowest, 0) : Infinity;
}

function rangeOf(node: FieldNode): Interval {
  switch (node.kind) {
    case 'shape': {
      const bounds = boundsOf(node);
      if (bounds.state === 'unbounded') return { low: -FAR, high: FAR };
      const narrowest = bounds.state === 'bounded' ? Math.min(...sizeOf(bounds.box)) : 0;
      return { low: -narrowest * Math.max(lipschitzOf(node) / 2, 1), high: FAR };
    }
    case 'scope': {
      const [first, ...rest] = node.steps;
      const range = rangeOf(first.node);
      for (const step of rest) step.blend.forward(range, rangeOf(step.node), step);
      return range;
    }
    case 'transform':
      return scaledRange(node.child, node.scale);
    case 'copy':
      return scaledRange(node.child, node.definition.scales?.(node.parameters).high ?? 1);
    case 'warp':
      return rangeOf(node.child);
    case 'offset': {
      const range = rangeOf(node.child);
      node.definition.forward(range, node.fields);
      return range;
    }
  }
}

function scaledRange(node: FieldNode, scale: number): Interval {
  const { low } = rangeOf(node);
  return { low: low > -FAR / 2 ? Math.min(low, 0) * scale : low, high: FAR };
}
