import { boxOf, type Triangles } from '../../assets/meshes/triangles';
import { sizeOf } from '../../geometry/box';
import { pow } from '../../geometry/portable';

const BITS = 10;

/** With the 30 bits of a place above them, a triangle's number still fits in a double. */
const NUMBERS = 2 ** 23;

/** The indices, with the triangles along a Z curve, so that consecutive ones are near each other. */
export function inSpatialOrder({ positions, indices }: Triangles): Uint32Array<ArrayBuffer> {
  const box = boxOf(positions);
  const density = (pow(2, BITS) - 1) / (Math.max(...sizeOf(box)) || 1);
  const keys = new Float64Array(indices.length / 3);
  for (let triangle = 0; triangle < keys.length; triangle++) {
    let place = 0;
    for (let axis = 0; axis < 3; axis++) {
      let sum = 0;
      for (let i = 0; i < 3; i++) sum += positions[3 * indices[3 * triangle + i] + axis];
      const step = Math.round((sum / 3 - box.min[axis]) * density);
      for (let bit = 0; bit < BITS; bit++) place |= ((step >> bit) & 1) << (3 * bit + axis);
    }
    keys[triangle] = place * NUMBERS + triangle;
  }
  keys.sort();
  return indices.map((_, i) => indices[3 * (keys[Math.floor(i / 3)] % NUMBERS) + (i % 3)]);
}
