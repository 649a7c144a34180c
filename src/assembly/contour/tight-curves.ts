import { TIGHT_CURVE } from '../generated/layout';
import * as flaws from './flaws';
import * as planes from './planes';
import * as samples from './samples';

/** In cells. Vertices lie on the surface, so a rod of a smaller radius loses over an eighth of its volume. */
const TIGHT_RADIUS = 1.15;

/** All around so tight a curve, some cells see it turn by more than this. */
const TURN = planes.cosineOf(35);

const turn = changetype<StaticArray<f64>>(memory.data(8 * 3));
const tangent = changetype<StaticArray<f64>>(memory.data(8 * 3));

/** Fits a circle to the two planes of a smooth sheet that differ most, and adds it if it is tight. */
export function findTightCurve(sample: i32): void {
  if (planes.agreement > TURN) return;
  const normals = planes.normals;
  const points = planes.points;
  let a = 0;
  let b = 1;
  for (let i = 2; i < planes.count; i++) {
    for (let j = 0; j < i; j++) {
      if (planes.cosine(i, normals, j) >= planes.cosine(a, normals, b)) continue;
      a = i;
      b = j;
    }
  }
  let chord: f64 = 0;
  let squared: f64 = 0;
  for (let axis = 0; axis < 3; axis++) {
    turn[axis] = normals[3 * b + axis] - normals[3 * a + axis];
    chord += turn[axis] * (points[3 * b + axis] - points[3 * a + axis]);
    squared += turn[axis] * turn[axis];
  }
  const radius = chord / squared;
  const outward = planes.cosine(a, turn, 0);
  for (let axis = 0; axis < 3; axis++) tangent[axis] = turn[axis] - normals[3 * a + axis] * outward;
  const length = sqrt(tangent[0] * tangent[0] + tangent[1] * tangent[1] + tangent[2] * tangent[2]);
  if (!(abs(radius) < TIGHT_RADIUS && length > 0.01)) return;

  const sign = Math.sign(radius);
  flaws.begin(TIGHT_CURVE);
  flaws.writePlace(
    sample,
    points[3 * a] - normals[3 * a] * radius,
    points[3 * a + 1] - normals[3 * a + 1] * radius,
    points[3 * a + 2] - normals[3 * a + 2] * radius,
  );
  flaws.write(abs(radius) * samples.cell);
  flaws.write(sign);
  for (let axis = 0; axis < 3; axis++) flaws.write(normals[3 * a + axis] * sign);
  for (let axis = 0; axis < 3; axis++) flaws.write(tangent[axis] / length);
}
