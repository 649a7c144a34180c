import { halve } from '../../geometry/halving';
import { pow } from '../../geometry/portable';
import type { Triangles } from '../meshes/triangles';

/**
 * The triangles in an order in which every aligned run of a power of two lies close together, as
 * the trees that halve a mesh's own order need.
 */
export function inNearbyOrder({ positions, indices }: Triangles): Triangles {
  const order = new Uint32Array(indices.length / 3).map((_, i) => i);
  const centres = [0, 1, 2].map((axis) => {
    const at = (corner: number): number => positions[3 * indices[corner] + axis];
    return new Float32Array(order.length).map((_, i) => at(3 * i) + at(3 * i + 1) + at(3 * i + 2));
  });
  const sort = (run: Uint32Array): void => {
    if (run.length <= 4) return;
    const middle = pow(2, 31 - Math.clz32(run.length - 1));
    halve(run, centres, middle);
    sort(run.subarray(0, middle));
    sort(run.subarray(middle));
  };
  sort(order);
  const sorted = indices.map((_, i) => indices[3 * order[Math.floor(i / 3)] + (i % 3)]);
  return { positions, indices: sorted };
}
