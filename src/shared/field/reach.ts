/** Which copies, and whether a warp, can matter in a region: decided by bounds, not by sampling. */
import { type Affine, inverseRows } from '../geometry/affine';
import { type Box, grown, mapBox, overlaps, pointBox, sizeOf } from '../geometry/box';
import { dot, perAxis, subtract, type Vector } from '../geometry/vector';
import { boundsOf } from './analysis';
import type { Bounds } from './bounds';
import type { Copies } from './definition';
import type { CopyNode, FieldNode } from './program';
import { FAR, type Frame } from './tape';

const NO_COPIES: Copies = { count: 0, list: () => [] };

/** A box around a ball, in a node's own frame. The radius is in the units of the field's values. */
export function localRegion({ affine, scale }: Frame, centre: Vector, radius: number): Box {
  const [rows, offset] = [inverseRows(affine), subtract(centre, affine.origin)];
  return grown(pointBox(perAxis((i) => dot(rows[i], offset))), radius / scale);
}

/** Remembers bounds, since the same node is asked about from thousands of regions. */
export class Reach {
  private readonly known = new WeakMap<FieldNode, Map<number, Bounds>>();

  /** Whether the node's field can be at most `level` anywhere in the region. */
  touches(node: FieldNode, level: number, region: Box): boolean {
    const bounds = this.boundsAt(node, level);
    return bounds.state === 'bounded' ? overlaps(bounds.box, region) : bounds.state !== 'empty';
  }

  /** The copies whose field can be at most `level` somewhere in the region. */
  copies({ child, definition, parameters }: CopyNode, level: number, region: Box): Copies {
    const bounds = this.boundsAt(child, level);
    if (bounds.state === 'empty') return NO_COPIES;
    if (bounds.state === 'unbounded') return definition.all(parameters);
    if (definition.reaching) return definition.reaching(parameters, bounds.box, region);
    const touching = (copy: Affine): boolean => overlaps(mapBox(copy, bounds.box), region);
    const copies = definition.all(parameters).list().filter(touching);
    return { count: copies.length, list: () => copies };
  }

  /** Whether one copy is so large beside the region that a smaller region would meet as many. */
  dwarfs({ child }: CopyNode, region: Box): boolean {
    const bounds = this.boundsAt(child, 0);
    return bounds.state !== 'bounded' || Math.max(...sizeOf(bounds.box)) > sizeOf(region)[0];
  }

  private boundsAt(node: FieldNode, level: number): Bounds {
    // Rounding up to half an octave keeps the answer true, and the memory small.
    const rounded = level > 0 ? 2 ** (Math.ceil(2 * Math.log2(Math.min(level, FAR))) / 2) : 0;
    const byLevel = this.known.get(node) ?? new Map<number, Bounds>();
    this.known.set(node, byLevel);
    if (!byLevel.has(rounded)) byLevel.set(rounded, boundsOf(node, rounded));
    return byLevel.get(rounded)!;
  }
}
