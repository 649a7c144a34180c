import { type Chunk, triangleCount, vertexCount } from '../chunk';
import type { Solid } from '../join';

/** As `join`, for the chunks of an unbaked mesh. It is as closed as its file was. */
export function joinUnbaked(chunks: readonly Chunk[]): Solid {
  const vertices = vertexCount(chunks);
  const [positions, normals, points] = [0, 1, 2].map(() => new Float32Array(3 * vertices));
  const pointOf = new Uint32Array(vertices);
  const indices = new Uint32Array(3 * triangleCount(chunks));
  const numbers = new Map<number, number>();
  let [first, corner] = [0, 0];
  for (const chunk of chunks) {
    positions.set(chunk.positions, 3 * first);
    normals.set(chunk.normals, 3 * first);
    chunk.keys.forEach((key, v) => {
      if (!numbers.has(key)) {
        points.set(chunk.positions.subarray(3 * v, 3 * v + 3), 3 * numbers.size);
        numbers.set(key, numbers.size);
      }
      pointOf[first + v] = numbers.get(key)!;
    });
    for (const vertex of chunk.indices) indices[corner++] = first + vertex;
    first += chunk.keys.length;
  }
  const materials = new Uint16Array(vertices).fill(chunks[0].materials[0]);
  return {
    positions,
    normals,
    materials,
    indices,
    pointOf,
    points: points.slice(0, 3 * numbers.size),
  };
}
