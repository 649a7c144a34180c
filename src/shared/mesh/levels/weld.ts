/** Meshes by their vertices' values. Neighbouring chunks agree on their seam's vertices to the bit. */
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';

import { type Mesh, triangleCount, vertexCount } from '../chunk';

/** For each vertex, the first one at the same position. */
export function pointsOf(mesh: Mesh): Uint32Array {
  return MeshoptSimplifier.generatePositionRemap(mesh.positions, 3);
}

/** These triangles of the mesh, with only the vertices that they use, in the order of first use. */
export function withTriangles(mesh: Mesh, triangles: Uint32Array): Mesh {
  const renumbered = new Int32Array(mesh.materials.length).fill(-1);
  const indices = new Uint32Array(triangles.length);
  let count = 0;
  for (let i = 0; i < triangles.length; i++) {
    if (renumbered[triangles[i]] < 0) renumbered[triangles[i]] = count++;
    indices[i] = renumbered[triangles[i]];
  }
  const positions = new Float32Array(3 * count);
  const normals = new Float32Array(3 * count);
  const materials = new Uint16Array(count);
  for (let from = 0; from < renumbered.length; from++) {
    const to = renumbered[from];
    if (to < 0) continue;
    for (let axis = 0; axis < 3; axis++) {
      positions[3 * to + axis] = mesh.positions[3 * from + axis];
      normals[3 * to + axis] = mesh.normals[3 * from + axis];
    }
    materials[to] = mesh.materials[from];
  }
  return { positions, normals, materials, indices };
}

/** One mesh, in which vertices of equal position, normal and material are one. */
export function weld(meshes: readonly Mesh[]): Mesh {
  if (meshes.length === 1) return meshes[0];
  const vertices = vertexCount(meshes);
  const whole = {
    positions: new Float32Array(3 * vertices),
    normals: new Float32Array(3 * vertices),
    materials: new Uint16Array(vertices),
    indices: new Uint32Array(3 * triangleCount(meshes)),
  };
  const { normals, materials, indices } = whole;
  let [vertex, corner] = [0, 0];
  for (const mesh of meshes) {
    whole.positions.set(mesh.positions, 3 * vertex);
    normals.set(mesh.normals, 3 * vertex);
    materials.set(mesh.materials, vertex);
    for (let i = 0; i < mesh.indices.length; i++) indices[corner++] = vertex + mesh.indices[i];
    vertex += mesh.materials.length;
  }

  const same = (a: number, b: number): boolean =>
    materials[a] === materials[b] &&
    normals[3 * a] === normals[3 * b] &&
    normals[3 * a + 1] === normals[3 * b + 1] &&
    normals[3 * a + 2] === normals[3 * b + 2];
  // The distinct vertices at a point form a list that ends in -1.
  const next = new Int32Array(vertices).fill(-1);
  const kept = pointsOf(whole);
  for (let v = 0; v < vertices; v++) {
    let other = kept[v];
    while (!same(other, v)) other = next[other] < 0 ? (next[other] = v) : next[other];
    kept[v] = other;
  }
  for (let i = 0; i < indices.length; i++) indices[i] = kept[indices[i]];
  return withTriangles(whole, indices);
}

/**
 * For each vertex: 1 if it lies on an open edge. Around any other point, each neighbour is once the
 * next corner and once the last, so a sum of scrambled neighbours cancels, with no table of edges.
 */
export function borderOf({ indices }: Mesh, points: Uint32Array): Uint8Array {
  const scrambled = (point: number): number => {
    const mixed = Math.imul(point + 1, 0x9e3779b1);
    return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
  };
  const sums = new Int32Array(points.length);
  for (let i = 0; i < indices.length; i += 3) {
    const a = points[indices[i]];
    const b = points[indices[i + 1]];
    const c = points[indices[i + 2]];
    sums[a] += scrambled(b) - scrambled(c);
    sums[b] += scrambled(c) - scrambled(a);
    sums[c] += scrambled(a) - scrambled(b);
  }
  const border = new Uint8Array(points.length);
  for (let v = 0; v < points.length; v++) border[v] = sums[points[v]] === 0 ? 0 : 1;
  return border;
}
