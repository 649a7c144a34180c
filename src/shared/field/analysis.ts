/** What can be known of a program without evaluating it. */
import { type Bounds, EMPTY, transformBounds, withBox } from './bounds';
import type { FieldNode, OffsetNode, ScopeNode } from './program';

/**
 * Holds every point at which the node's field is at most `level`; at 0, its solid.
 *
 * Asking by level, and not padding a box afterwards, keeps this true where the field is less than
 * the distance, as it is under uneven scale.
 */
export function boundsOf(node: FieldNode | undefined, level = 0): Bounds {
  switch (node?.kind) {
    case undefined:
      return EMPTY;
    case 'shape':
      return node.definition.bounds(node.parameters, Math.max(level, 0));
    case 'scope': {
      const haloed = level + swellOf(node);
      const { steps } = node;
      return steps.reduce((a, step) => step.blend.bounds(a, boundsOf(step.node, haloed)), EMPTY);
    }
    case 'transform':
      return transformBounds(boundsOf(node.child, level / node.scale), node.affine);
    case 'copy':
      return withBox(boundsOf(node.child, level), (box) =>
        node.definition.bounds(node.parameters, box),
      );
    case 'warp':
      return withBox(boundsOf(node.child, level), (box) =>
        node.definition.bounds(node.fields, box),
      );
    case 'offset':
      return boundsOf(node.child, levelBefore(node, level));
  }
}

/**
 * How far a list's smooth unions can sink its distance below its nearest shape's. One seam sinks it
 * by up to k/4, and a chain of them by up to the widest k.
 */
function swellOf({ steps }: ScopeNode): number {
  let [total, widest] = [0, 0];
  for (const { blend, smooth } of steps.slice(1)) {
    if (!blend.adds) continue;
    total += smooth / 4;
    widest = Math.max(widest, smooth);
  }
  return Math.min(total, widest);
}

export function levelBefore({ definition, fields }: OffsetNode, level: number): number {
  const needed = { low: -Infinity, high: level };
  definition.backward(needed, fields);
  return needed.high;
}

/**
 * The steepest slope of the field, with each warp taken over its own bounds: it is infinite for a
 * warp of something unbounded. Blends, copies and transforms never steepen a field.
 */
export function lipschitzOf(node: FieldNode | undefined): number {
  switch (node?.kind) {
    case undefined:
      return 1;
    case 'shape':
      return node.pieces.reduce(
        (most, piece) => Math.max(most, piece.lipschitz ?? node.definition.lipschitz),
        0,
      );
    case 'scope':
      return node.steps
        .filter((step) => step.blend.shapes)
        .reduce((most, step) => Math.max(most, lipschitzOf(step.node)), 0);
    case 'warp': {
      const bounds = boundsOf(node);
      if (bounds.state !== 'bounded') return bounds.state === 'empty' ? 1 : Infinity;
      return node.definition.lipschitz(node.fields, bounds.box) * lipschitzOf(node.child);
    }
    case 'transform':
    case 'copy':
    case 'offset':
      return lipschitzOf(node.child);
  }
}

export interface Census {
  /** As written, before copies. */
  readonly shapes: number;
  readonly scopeDepth: number;
}

export function censusOf(node: FieldNode | undefined): Census {
  if (!node || node.kind === 'shape') return { shapes: node ? 1 : 0, scopeDepth: 0 };
  if (node.kind !== 'scope') return censusOf(node.child);
  const parts = node.steps.map((step) => censusOf(step.node));
  return {
    shapes: parts.reduce((total, part) => total + part.shapes, 0),
    scopeDepth: 1 + parts.reduce((deepest, part) => Math.max(deepest, part.scopeDepth), 0),
  };
}
