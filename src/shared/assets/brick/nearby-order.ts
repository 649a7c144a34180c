import { pow } from '../../geometry/portable';
import type { Triangles } from '../meshes/triangles';

/** Puts the items with the least keys before `middle`, and the others from there on. */
function partition(
  items: Uint32Array,
  [from, middle, to]: readonly number[],
  keys: Float32Array,
): void {
  for (let low = from, high = to - 1; low < high;) {
    const pivot = keys[items[(low + high) >> 1]];
    let [i, j] = [low, high];
    while (i <= j) {
      while (keys[items[i]] < pivot) i++;
      while (keys[items[j]] > pivot) j--;
      if (i > j) break;
      const item = items[i];
      items[i++] = items[j];
      items[j--] = item;
    }
    if (middle <= j) high = j;
    else if (middle >= i) low = i;
    else return;
  }
}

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
  const halve = (from: number, to: number): void => {
    if (to - from <= 4) return;
    const spreads = centres.map((keys) => {
      let [low, high] = [Infinity, -Infinity];
      for (let i = from; i < to; i++) {
        low = Math.min(low, keys[order[i]]);
        high = Math.max(high, keys[order[i]]);
      }
      return high - low;
    });
    const middle = from + pow(2, 31 - Math.clz32(to - from - 1));
    partition(order, [from, middle, to], centres[spreads.indexOf(Math.max(...spreads))]);
    halve(from, middle);
    halve(middle, to);
  };
  halve(0, order.length);
  const sorted = indices.map((_, i) => indices[3 * order[Math.floor(i / 3)] + (i % 3)]);
  return { positions, indices: sorted };
}
