import { type Solid, withPoints } from '../join';
import { picked } from '../split';

/**
 * A vertex on a chart's edge becomes one for each chart. The triangles keep their order.
 * @param sets Two numbers for each corner. They come back with two for each vertex.
 */
export function withSeams(
  solid: Solid,
  sets: readonly Float32Array[],
): { solid: Solid; uvs: Float32Array<ArrayBuffer>[] } {
  const indices = new Uint32Array(solid.indices.length);
  // The new vertices of each old one, as a linked list that ends in -1, and a corner of each.
  const last = new Int32Array(solid.pointOf.length).fill(-1);
  const [earlier, corners]: number[][] = [[], []];
  const isSame = (a: number, b: number): boolean =>
    sets.every((set) => set[2 * a] === set[2 * b] && set[2 * a + 1] === set[2 * b + 1]);
  solid.indices.forEach((old, corner) => {
    let vertex = last[old];
    while (vertex >= 0 && !isSame(corners[vertex], corner)) vertex = earlier[vertex];
    if (vertex < 0) {
      earlier.push(last[old]);
      vertex = last[old] = corners.push(corner) - 1;
    }
    indices[corner] = vertex;
  });
  const olds = corners.map((corner) => solid.indices[corner]);
  const split: Solid = withPoints(
    {
      indices,
      pointOf: Uint32Array.from(olds, (old) => solid.pointOf[old]),
      materials: Uint16Array.from(olds, (old) => solid.materials[old]),
      normals: picked(solid.normals, 3, olds),
    },
    solid.points,
  );
  return { solid: split, uvs: sets.map((set) => picked(set, 2, corners)) };
}
