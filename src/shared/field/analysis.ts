/** What can be known of a program without evaluating it. */
import type { Affine } from '../geometry/affine';
import { log2, pow } from '../geometry/portable';
import { magnitude } from '../geometry/vector';
import { type Bounds, EMPTY, EVERYWHERE, transformBounds, unite, withBox } from './bounds';
import { sum } from './displacement';
import type { CopyNode, FieldNode, OffsetNode, ScopeNode } from './program';
import { FAR } from './tape';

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
    case 'scope':
      return boundsOfList(node, level, boundsOf);
    case 'transform':
      return transformBounds(boundsOf(node.child, level / node.scale), node.affine);
    case 'copy':
      return boundsOfCopies(node, level);
    case 'warp':
      return withBox(boundsOf(node.child, level), (box) =>
        node.definition.bounds(node.fields, box),
      );
    case 'offset':
      return boundsOf(node.child, levelBefore(node, level));
  }
}

/** @param ofStep `boundsOf`, or `boundsNear` for a list whose nodes outlive it. */
export function boundsOfList(list: ScopeNode, level: number, ofStep: typeof boundsNear): Bounds {
  const haloed = level + swellOf(list);
  // A blend that neither adds nor limits has no use for its shape's bounds.
  return list.steps.reduce(
    (a, { blend, node }) =>
      !blend.adds && blend.ignores === 'above' ? a : blend.bounds(a, ofStep(node, haloed)),
    EMPTY,
  );
}

const remembered = new WeakMap<FieldNode, Map<number, Bounds>>();

/** `boundsOf` for a node that is asked about again and again. */
export function boundsNear(node: FieldNode, level: number): Bounds {
  // Rounding up to half an octave keeps the answer true, and the memory small.
  const rounded = level > 0 ? pow(2, Math.ceil(2 * log2(Math.min(level, FAR))) / 2) : 0;
  const byLevel = remembered.get(node) ?? new Map<number, Bounds>();
  remembered.set(node, byLevel);
  if (!byLevel.has(rounded)) byLevel.set(rounded, boundsOf(node, rounded));
  return byLevel.get(rounded)!;
}

export function scaleOfCopy({ definition }: CopyNode, copy: Affine): number {
  return definition.scales ? magnitude(copy.x) : 1;
}

/** A smaller copy's distances are smaller too, so the same level lies farther from its solid. */
export function levelInSmallest({ definition, parameters }: CopyNode, level: number): number {
  return Math.max(level, level / (definition.scales?.(parameters).low ?? 1));
}

export function boundsOfCopy(node: CopyNode, copy: Affine, level: number): Bounds {
  return transformBounds(boundsNear(node.child, level / scaleOfCopy(node, copy)), copy);
}

function boundsOfCopies(node: CopyNode, level: number): Bounds {
  const { child, definition, parameters } = node;
  if (definition.scales && !definition.bounds) {
    const copies = definition.all(parameters).list();
    return copies.map((copy) => boundsOfCopy(node, copy, level)).reduce(unite);
  }
  const solid = boundsOf(child, levelInSmallest(node, level));
  if (solid.state !== 'bounded') return solid.state === 'empty' ? EMPTY : EVERYWHERE;
  if (definition.bounds) return definition.bounds(parameters, solid.box);
  return definition
    .all(parameters)
    .list()
    .map((copy) => transformBounds(solid, copy))
    .reduce(unite);
}

/**
 * How far a list can sink its distance below its nearest shape's. A chain of seams sinks it by no
 * more than the widest of them, but every relief stands on the last.
 */
export function swellOf({ steps }: ScopeNode): number {
  let [total, widest, lifted] = [0, 0, 0];
  for (const step of steps.slice(1)) {
    lifted += step.blend.lift?.(step) ?? 0;
    if (!step.blend.adds) continue;
    total += step.seam.definition.sink * step.seam.width;
    widest = Math.max(widest, step.seam.width);
  }
  return Math.min(total, widest) + lifted;
}

export function levelBefore({ definition, fields }: OffsetNode, level: number): number {
  const needed = { low: -Infinity, high: level };
  definition.backward(needed, fields);
  return needed.high;
}

/**
 * The steepest slope of the field, with each warp taken over its own bounds: it is infinite for a
 * warp of something unbounded. Seams, copies and transforms never steepen a field.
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
      return lipschitzOfList(node, (i) => lipschitzOf(node.steps[i].node));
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

export function lipschitzOfList({ steps }: ScopeNode, ofStep: (index: number) => number): number {
  return steps.reduce(
    (a, { blend }, i) =>
      blend.shapes ? (blend.lipschitz?.(a, ofStep(i)) ?? Math.max(a, ofStep(i))) : a,
    0,
  );
}

export interface Census {
  /** As written, before copies. */
  readonly shapes: number;
  readonly scopeDepth: number;
}

export function censusOf(node: FieldNode | undefined): Census {
  if (!node || node.kind === 'shape') return { shapes: node ? 1 : 0, scopeDepth: 0 };
  if (node.kind !== 'scope') return censusOf(node.child);
  if (node.steps[1].blend === sum) return censusOf(node.steps[0].node);
  const parts = node.steps.map((step) => censusOf(step.node));
  return {
    shapes: parts.reduce((total, part) => total + part.shapes, 0),
    scopeDepth: 1 + parts.reduce((deepest, part) => Math.max(deepest, part.scopeDepth), 0),
  };
}
