/** Turns as unit quaternions, with only + − × ÷ and square roots, which every machine rounds alike. */
import type { Affine, Quaternion } from '../geometry/affine';

/** After this many halvings of an arc, a straight line strays from an even pace by under 10⁻⁶ of a degree. */
const HALVINGS = 8;

function mixed(a: Quaternion, ofA: number, b: Quaternion, ofB: number): Quaternion {
  const x = a[0] * ofA + b[0] * ofB;
  const y = a[1] * ofA + b[1] * ofB;
  const z = a[2] * ofA + b[2] * ofB;
  const w = a[3] * ofA + b[3] * ofB;
  const size = Math.sqrt(x * x + y * y + z * z + w * w);
  return [x / size, y / size, z / size, w / size];
}

/** Of a frame that only turns. */
export function quaternionOf({ x, y, z }: Affine): Quaternion {
  const [xy, xz, yz] = [y[0] + x[1], z[0] + x[2], z[1] + y[2]];
  const [wx, wy, wz] = [y[2] - z[1], z[0] - x[2], x[1] - y[0]];
  // Each row is the quaternion times four of one of its parts. The longest is the most exact.
  const rows: Quaternion[] = [
    [1 + x[0] - y[1] - z[2], xy, xz, wx],
    [xy, 1 - x[0] + y[1] - z[2], yz, wy],
    [xz, yz, 1 - x[0] - y[1] + z[2], wz],
    [wx, wy, wz, 1 + x[0] + y[1] + z[2]],
  ];
  const best = rows.reduce((most, row, i) => (row[i] > rows[most][most] ? i : most), 0);
  return mixed(rows[best], 1, rows[best], 0);
}

/** Part of the shorter way, at an even pace. They may have any length. */
export function turnBetween(
  from: Quaternion,
  to: Quaternion,
  share: number,
  halvings = HALVINGS,
): Quaternion {
  const side = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3] < 0 ? -1 : 1;
  let [a, b, left] = [mixed(from, 1, from, 0), mixed(to, side, to, 0), share];
  for (let i = 0; i < halvings; i++) {
    const middle = mixed(a, 1, b, 1);
    if (left < 0.5) b = middle;
    else a = middle;
    left = left < 0.5 ? 2 * left : 2 * left - 1;
  }
  return mixed(a, 1 - left, b, left);
}
