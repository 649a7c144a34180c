import { type Affine, mapPoint } from './affine';
import { hypot } from './portable';
import { perAxis, scaled, type Vector } from './vector';

/** A closed, axis-aligned box with `min <= max`. */
export interface Box {
  readonly min: Vector;
  readonly max: Vector;
}

export function centredBox(halfSize: Vector): Box {
  return { min: scaled(halfSize, -1), max: halfSize };
}

export function pointBox(point: Vector): Box {
  return { min: point, max: point };
}

export function grown({ min, max }: Box, margin: number): Box {
  return { min: perAxis((i) => min[i] - margin), max: perAxis((i) => max[i] + margin) };
}

export function enclosing(a: Box, b: Box): Box {
  return {
    min: perAxis((i) => Math.min(a.min[i], b.min[i])),
    max: perAxis((i) => Math.max(a.max[i], b.max[i])),
  };
}

export function enclosingAll(boxes: readonly Box[]): Box | undefined {
  return boxes.length > 0 ? boxes.reduce(enclosing) : undefined;
}

export function overlaps(a: Box, b: Box): boolean {
  return a.min.every((low, i) => low <= b.max[i] && b.min[i] <= a.max[i]);
}

export function overlap(a: Box, b: Box): Box | undefined {
  if (!overlaps(a, b)) return undefined;
  return {
    min: perAxis((i) => Math.max(a.min[i], b.min[i])),
    max: perAxis((i) => Math.min(a.max[i], b.max[i])),
  };
}

export function centreOf({ min, max }: Box): Vector {
  return perAxis((i) => (min[i] + max[i]) / 2);
}

export function sizeOf({ min, max }: Box): Vector {
  return perAxis((i) => max[i] - min[i]);
}

export function cornersOf({ min, max }: Box): Vector[] {
  return Array.from({ length: 8 }, (_, bits) => perAxis((i) => ((bits >> i) & 1 ? max : min)[i]));
}

/** The smallest box around the transformed one. */
export function mapBox(affine: Affine, box: Box): Box {
  const { x, y, z } = affine;
  const centre = mapPoint(affine, centreOf(box));
  const [a, b, c] = sizeOf(box);
  const half = perAxis((i) => (Math.abs(x[i]) * a + Math.abs(y[i]) * b + Math.abs(z[i]) * c) / 2);
  return { min: perAxis((i) => centre[i] - half[i]), max: perAxis((i) => centre[i] + half[i]) };
}

/** The greatest distance of any point of the box from the Y axis. */
export function reachFromYAxis({ min, max }: Box): number {
  return hypot(Math.max(-min[0], max[0]), Math.max(-min[2], max[2]));
}

/** A box around every turn of this one about the Y axis. */
export function sweptAboutY(box: Box): Box {
  const reach = reachFromYAxis(box);
  return { min: [-reach, box.min[1], -reach], max: [reach, box.max[1], reach] };
}
