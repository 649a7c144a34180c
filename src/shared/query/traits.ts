/** What queries need to know of a whole solid. A list's nodes keep theirs, so an edit works out only its own. */
import { boundsNear, lipschitzOf, lipschitzOfList, swellOf } from '../field/analysis';
import type { Ball } from '../field/definition';
import { FEW_INSTRUCTIONS } from '../field/flatten';
import type { FieldNode } from '../field/program';
import { type Affine, mapPoint } from '../geometry/affine';
import { sizeOf } from '../geometry/box';
import { magnitude, ORIGIN, subtract } from '../geometry/vector';

export interface Traits {
  readonly lipschitz: number;
  readonly isWarped: boolean;
  /** In metres: the size of the smallest thing of which it has too many copies to list at once. */
  readonly finestCopy: number;
}

const known = new WeakMap<FieldNode, Traits>();

export function traitsOf(node: FieldNode): Traits {
  let traits = known.get(node);
  if (!traits) known.set(node, (traits = workedOut(node)));
  return traits;
}

function workedOut(node: FieldNode): Traits {
  if (node.kind === 'shape')
    return { lipschitz: lipschitzOf(node), isWarped: false, finestCopy: Infinity };
  if (node.kind === 'scope') {
    const each = node.steps.map((step) => traitsOf(step.node));
    return {
      lipschitz: lipschitzOfList(node, (i) => each[i].lipschitz),
      isWarped: each.some(({ isWarped }) => isWarped),
      finestCopy: each.reduce((least, { finestCopy }) => Math.min(least, finestCopy), Infinity),
    };
  }
  const inner = workedOut(node.child);
  if (node.kind === 'warp') return { ...inner, lipschitz: lipschitzOf(node), isWarped: true };
  if (node.kind === 'transform' && inner.finestCopy < Infinity)
    return { ...inner, finestCopy: inner.finestCopy * node.scale };
  if (node.kind !== 'copy' || node.weight <= FEW_INSTRUCTIONS) return inner;
  const bounds = boundsNear(node.child, 0);
  const size = bounds.state === 'bounded' ? Math.max(...sizeOf(bounds.box)) : Infinity;
  return { ...inner, finestCopy: Math.min(inner.finestCopy, size) };
}

/** Nothing if the transform is uneven, which shrinks distances. */
export function ballUnder(
  affine: Affine,
  smallestScale: number,
  ball: Ball | undefined,
): Ball | undefined {
  const largest = Math.max(magnitude(affine.x), magnitude(affine.y), magnitude(affine.z));
  if (!ball || largest > smallestScale * (1 + 1e-9)) return undefined;
  return { centre: mapPoint(affine, ball.centre), radius: ball.radius * largest };
}

/** A ball whose distance the node's value is never less than, if it is made of shapes that have one. */
export function ballOf(node: FieldNode): Ball | undefined {
  if (node.kind === 'transform') return ballUnder(node.affine, node.scale, ballOf(node.child));
  if (node.kind === 'shape') {
    const radius = node.definition.ball?.(node.pieces[0].fields);
    return radius ? { centre: ORIGIN, radius } : undefined;
  }
  if (node.kind !== 'scope' || node.steps.some(({ blend }) => !blend.signs)) return undefined;
  const balls = node.steps.filter(({ blend }) => blend.adds).map((step) => ballOf(step.node));
  if (!balls.every((ball) => ball !== undefined)) return undefined;
  const [{ centre }] = balls;
  const reaches = balls.map((ball) => magnitude(subtract(ball.centre, centre)) + ball.radius);
  return { centre, radius: Math.max(...reaches) + swellOf(node) };
}
