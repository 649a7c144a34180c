import type { Mesh } from './chunk';

/** A mesh of its own for each material that is used, by the material's index. */
export function splitByMaterial(mesh: Mesh): Map<number, Mesh> {
  const counts: { vertices: number; corners: number }[] = [];
  const renumbered = new Uint32Array(mesh.materials.length);
  mesh.materials.forEach((material, vertex) => {
    renumbered[vertex] = (counts[material] ??= { vertices: 0, corners: 0 }).vertices++;
  });
  for (const vertex of mesh.indices) counts[mesh.materials[vertex]].corners++;

  const parts = counts.map(({ vertices, corners }, material) => ({
    positions: new Float32Array(3 * vertices),
    normals: new Float32Array(3 * vertices),
    materials: new Uint16Array(vertices).fill(material),
    indices: new Uint32Array(corners),
  }));
  mesh.materials.forEach((material, vertex) => {
    for (let axis = 0; axis < 3; axis++) {
      parts[material].positions[3 * renumbered[vertex] + axis] = mesh.positions[3 * vertex + axis];
      parts[material].normals[3 * renumbered[vertex] + axis] = mesh.normals[3 * vertex + axis];
    }
  });
  const filled = counts.map(() => 0);
  for (const vertex of mesh.indices) {
    const material = mesh.materials[vertex];
    parts[material].indices[filled[material]++] = renumbered[vertex];
  }
  return new Map(parts.flatMap((part, material) => [[material, part]]));
}
