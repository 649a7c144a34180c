import type { Mesh } from './chunk';

/** The triangles of one material, over vertices of their own. */
export interface Patch {
  /** For each: which of the mesh's it is. */
  readonly vertices: Uint32Array;
  readonly indices: Uint32Array<ArrayBuffer>;
}

/** These items of a list that has `width` numbers for each. */
export function picked(
  values: Float32Array,
  width: number,
  items: ArrayLike<number>,
): Float32Array<ArrayBuffer> {
  const result = new Float32Array(width * items.length);
  for (let i = 0; i < items.length; i++)
    for (let k = 0; k < width; k++) result[width * i + k] = values[width * items[i] + k];
  return result;
}

/** By the index of each material that is used. */
export function splitByMaterial({ materials, indices }: Mesh): Map<number, Patch> {
  const counts: { vertices: number; corners: number }[] = [];
  const renumbered = new Uint32Array(materials.length);
  materials.forEach((material, vertex) => {
    renumbered[vertex] = (counts[material] ??= { vertices: 0, corners: 0 }).vertices++;
  });
  for (const vertex of indices) counts[materials[vertex]].corners++;

  const patches = counts.map(({ vertices, corners }) => ({
    vertices: new Uint32Array(vertices),
    indices: new Uint32Array(corners),
  }));
  materials.forEach(
    (material, vertex) => (patches[material].vertices[renumbered[vertex]] = vertex),
  );
  const filled = counts.map(() => 0);
  for (const vertex of indices) {
    const material = materials[vertex];
    patches[material].indices[filled[material]++] = renumbered[vertex];
  }
  return new Map(patches.flatMap((patch, material) => [[material, patch]]));
}
