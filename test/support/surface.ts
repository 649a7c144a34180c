/** Judges meshes that need not be manifold, by their float32 values alone. */

/** One mesh of positions and indices, with nothing welded. */
export function together(meshes) {
  const positions = new Float32Array(meshes.reduce((sum, mesh) => sum + mesh.positions.length, 0));
  const indices = [];
  let first = 0;
  for (const mesh of meshes) {
    positions.set(mesh.positions, 3 * first);
    for (const vertex of mesh.indices) indices.push(first + vertex);
    first += mesh.positions.length / 3;
  }
  return { positions, indices: Uint32Array.from(indices) };
}

/** The edges that are run along more often one way than the other. */
export function crackedEdges({ positions, indices }) {
  const ids = new Map();
  const points = Array.from({ length: positions.length / 3 }, (_, vertex) => {
    const name = positions.subarray(3 * vertex, 3 * vertex + 3).join();
    return ids.get(name) ?? ids.set(name, ids.size).size - 1;
  });
  const balance = new Map();
  indices.forEach((vertex, i) => {
    const [a, b] = [points[vertex], points[indices[i % 3 === 2 ? i - 2 : i + 1]]];
    const edge = Math.min(a, b) * ids.size + Math.max(a, b);
    balance.set(edge, (balance.get(edge) ?? 0) + Math.sign(b - a));
  });
  return [...balance.values()].filter((excess) => excess !== 0).length;
}

/** Each vertex's position, normal and material, as text. */
export const cornersOf = ({ positions, normals, materials }) =>
  Array.from(materials, (material, v) =>
    [
      ...positions.subarray(3 * v, 3 * v + 3),
      ...normals.subarray(3 * v, 3 * v + 3),
      material,
    ].join(),
  );
