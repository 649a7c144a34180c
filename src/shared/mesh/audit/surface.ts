import { perAxis, type Vector } from '../../geometry/vector';
import type { Mesh } from '../chunk';
import { areaVector } from '../separate';

/** A mesh whose triangles meet where they share a vertex's number. */
export type Surface = Pick<Mesh, 'positions' | 'indices'>;

export function pointOf({ positions }: Surface, vertex: number): Vector {
  return perAxis((i) => positions[3 * vertex + i]);
}

export function middleOf({ positions, indices }: Surface, triangle: number): Vector {
  const [a, b, c] = [indices[3 * triangle], indices[3 * triangle + 1], indices[3 * triangle + 2]];
  return perAxis((i) => (positions[3 * a + i] + positions[3 * b + i] + positions[3 * c + i]) / 3);
}

/** Writes a triangle's unit normal, which is zero if it has no area, and gives the area. */
export function normalOf(
  { positions, indices }: Surface,
  triangle: number,
  out: Float64Array,
): number {
  const at = 3 * triangle;
  areaVector(positions, indices[at], indices[at + 1], indices[at + 2], out);
  const length = Math.sqrt(out[0] * out[0] + out[1] * out[1] + out[2] * out[2]);
  for (let axis = 0; axis < 3; axis++) out[axis] /= length || 1;
  return length / 2;
}
