/** How far a solid reaches in a direction. Unlike a box, this stays tight when the solid is turned. */
import type { Affine } from '../geometry/affine';
import { cornersOf } from '../geometry/box';
import { dot, magnitude, scaled, type Vector } from '../geometry/vector';
import { boundsOf, levelBefore, scaleOfCopy } from './analysis';
import type { FieldNode } from './program';

/** In instructions. Copies that come to more are measured by their box. */
const MOST_EXPANDED = 4096;

/**
 * The greatest `direction · p` of the solid: infinite if it has no end, and minus that if it is empty.
 * It leaves out what cuts take away and what seams, reliefs and patterns add, and measures a warp by its box.
 * @param direction Of unit length.
 * @param level The distance that counts as the surface, as in `boundsOf`.
 */
export function supportOf(node: FieldNode | undefined, direction: Vector, level = 0): number {
  switch (node?.kind) {
    case undefined:
      return -Infinity;
    case 'shape':
      return node.definition.support(node.parameters, direction) + Math.max(level, 0);
    case 'scope':
      return node.steps.reduce((reach, { blend, node: inner }) => {
        if (!blend.adds && blend.ignores === 'above') return reach;
        const own = supportOf(inner, direction, level);
        return blend.ignores === 'below' ? Math.min(reach, own) : Math.max(reach, own);
      }, -Infinity);
    case 'transform':
      return supportUnder(node.affine, node.child, direction, level / node.scale);
    case 'copy': {
      if (node.weight > MOST_EXPANDED) return supportOfBox(node, direction, level);
      const copies = node.definition.all(node.parameters);
      return Math.max(
        ...copies
          .list()
          .map((copy) =>
            supportUnder(copy, node.child, direction, level / scaleOfCopy(node, copy)),
          ),
      );
    }
    case 'warp':
      return supportOfBox(node, direction, level);
    case 'offset':
      return supportOf(node.child, direction, levelBefore(node, level));
  }
}

/** Of the solid as `affine` places it. */
export function supportUnder(
  affine: Affine,
  node: FieldNode | undefined,
  direction: Vector,
  level = 0,
): number {
  const inner: Vector = [
    dot(affine.x, direction),
    dot(affine.y, direction),
    dot(affine.z, direction),
  ];
  const stretch = magnitude(inner);
  return (
    dot(affine.origin, direction) + stretch * supportOf(node, scaled(inner, 1 / stretch), level)
  );
}

function supportOfBox(node: FieldNode, direction: Vector, level: number): number {
  const bounds = boundsOf(node, level);
  if (bounds.state !== 'bounded') return bounds.state === 'empty' ? -Infinity : Infinity;
  return Math.max(...cornersOf(bounds.box).map((corner) => dot(corner, direction)));
}
