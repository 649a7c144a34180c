import { dot, magnitude, perAxis, scaled, subtract, type Vector } from '../../geometry/vector';
import type { BrickSamples } from './brick-samples';
import { cosineOf, type TangentPlanes } from './tangent-planes';

/** In cells. Vertices lie on the surface, so a rod of a smaller radius loses over an eighth of its volume. */
const TIGHT_RADIUS = 1.15;

/** All around so tight a curve, some cells see it turn by more than this. */
const TURN = cosineOf(35);

/** The circle that the surface follows through one cell, in metres. */
export interface TightCurve {
  readonly centre: Vector;
  readonly radius: number;
  /** 1 if the solid is within the circle, and -1 if it is around it. */
  readonly sign: number;
  /** At right angles and of unit length, in the circle's plane. The first points at the cell. */
  readonly axes: readonly [Vector, Vector];
}

/** Fits a circle to the two planes of a smooth sheet that differ most, and adds it if it is tight. */
export function findTightCurve(
  planes: TangentPlanes,
  samples: BrickSamples,
  sample: number,
  curves: TightCurve[],
): void {
  if (planes.agreement > TURN) return;
  let [a, b] = [0, 1];
  for (let i = 2; i < planes.count; i++) {
    for (let j = 0; j < i; j++) {
      if (planes.cosine(i, planes.normals, j) < planes.cosine(a, planes.normals, b))
        [a, b] = [i, j];
    }
  }
  const normalOf = (plane: number): Vector => perAxis((i) => planes.normals[3 * plane + i]);
  const pointOf = (plane: number): Vector => perAxis((i) => planes.points[3 * plane + i]);
  const turn = subtract(normalOf(b), normalOf(a));
  const radius = dot(turn, subtract(pointOf(b), pointOf(a))) / dot(turn, turn);
  const tangent = subtract(turn, scaled(normalOf(a), dot(turn, normalOf(a))));
  if (!(Math.abs(radius) < TIGHT_RADIUS && magnitude(tangent) > 0.01)) return;

  const [x, y, z] = subtract(pointOf(a), scaled(normalOf(a), radius));
  const sign = Math.sign(radius);
  curves.push({
    centre: [samples.x(sample, x), samples.y(sample, y), samples.z(sample, z)],
    radius: Math.abs(radius) * samples.cell,
    sign,
    axes: [scaled(normalOf(a), sign), scaled(tangent, 1 / magnitude(tangent))],
  });
}
