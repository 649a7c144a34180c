import type { Affine } from './affine';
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
  if (boxes.length < 2) return boxes.at(0);
  const [min, max]: [number, number, number][] = [[...boxes[0].min], [...boxes[0].max]];
  for (const box of boxes) {
    for (let i = 0; i < 3; i++) {
      min[i] = Math.min(min[i], box.min[i]);
      max[i] = Math.max(max[i], box.max[i]);
    }
  }
  return { min, max };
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
export function mapBox({ x, y, z, origin }: Affine, { min: low, max: high }: Box): Box {
  // It runs for every joint in every frame, and so makes no vector but its answer's.
  const min: [number, number, number] = [low[0], low[1], low[2]];
  const max: [number, number, number] = [high[0], high[1], high[2]];
  for (let i = 0; i < 3; i++) {
    const centre =
      x[i] * ((low[0] + high[0]) / 2) +
      y[i] * ((low[1] + high[1]) / 2) +
      z[i] * ((low[2] + high[2]) / 2) +
      origin[i];
    const size =
      Math.abs(x[i]) * (high[0] - low[0]) +
      Math.abs(y[i]) * (high[1] - low[1]) +
      Math.abs(z[i]) * (high[2] - low[2]);
    min[i] = centre - size / 2;
    max[i] = centre + size / 2;
  }
  return { min, max };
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
