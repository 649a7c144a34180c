/** Which copies, and whether a warp, can matter in a region: decided by bounds, not by sampling. */
import { type Affine, inverseRows } from '../geometry/affine';
import { type Box, grown, overlaps, pointBox, sizeOf } from '../geometry/box';
import { dot, perAxis, subtract, type Vector } from '../geometry/vector';
import { boundsNear, boundsOfCopy, levelInSmallest } from './analysis';
import type { Bounds } from './bounds';
import type { Copies } from './definition';
import { depthOf } from './depth';
import type { CopyNode, FieldNode } from './program';
import { FAR, type Frame, type Instruction, SCALE_WORD } from './tape';

const NO_COPIES: Copies = { count: 0, list: () => [] };

/** A box around a ball, in a node's own frame. The radius is in the units of the field's values. */
export function localRegion({ affine, scale }: Frame, centre: Vector, radius: number): Box {
  const [rows, offset] = [inverseRows(affine), subtract(centre, affine.origin)];
  return grown(pointBox(perAxis((i) => dot(rows[i], offset))), radius / scale);
}

/** Whether the node's field can be at most `level` anywhere in the region. */
export function touches(node: FieldNode, level: number, region: Box): boolean {
  return meets(boundsNear(node, level), region);
}

function meets(bounds: Bounds, region: Box): boolean {
  return bounds.state === 'bounded' ? overlaps(bounds.box, region) : bounds.state !== 'empty';
}

/** The copies whose field can be at most `level` somewhere in the region. */
export function copiesReaching(node: CopyNode, level: number, region: Box): Copies {
  const { child, definition, parameters } = node;
  const bounds = boundsNear(child, levelInSmallest(node, level));
  if (bounds.state === 'empty') return NO_COPIES;
  if (bounds.state === 'unbounded') return definition.all(parameters);
  if (definition.reaching) return definition.reaching(parameters, bounds.box, region);
  const touching = (copy: Affine): boolean => meets(boundsOfCopy(node, copy, level), region);
  const copies = definition.all(parameters).list().filter(touching);
  return { count: copies.length, list: () => copies };
}

/** Whether one copy is so large beside the region that a smaller region would meet as many. */
export function dwarfs({ child }: CopyNode, region: Box): boolean {
  const bounds = boundsNear(child, 0);
  return bounds.state !== 'bounded' || Math.max(...sizeOf(bounds.box)) > sizeOf(region)[0];
}

const depths = new WeakMap<FieldNode, number>();

/** Less than any value of the node. Without it, what is needed of its neighbours has no limit. */
export function lowestOf(node: FieldNode, scale: number): number {
  if (!depths.has(node)) depths.set(node, depthOf(node));
  return -Math.min(depths.get(node)! * scale, FAR);
}

export function lowestOfShape(step: Instruction): number {
  return step.kind === 'shape' ? lowestOf(step.detail, step.data[SCALE_WORD]) : -FAR;
}
