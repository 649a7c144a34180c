/**
 * A mesh as the GPU reads it: rows of four words, with no address outside itself, so that it can
 * lie anywhere in a buffer. `shaders/meshes/page.wgsl` reads it.
 *
 * - Two rows for each cluster: its least corner and `triangles << 8 | count`, then its greatest
 *   corner and `vertices`. Both say how many rows after the cluster's first those begin.
 * - Two triangles to a row, each as four 16-bit numbers: three vertices and the material.
 * - A row for each vertex: its position, and its normal on an octahedron as two signed halves.
 */
import { type Box, enclosingAll } from '../../geometry/box';
import { materialOfTriangle, type Mesh } from '../chunk';

/** Triangles that are culled together. They are consecutive ones, which the bake keeps close. */
export const CLUSTER_TRIANGLES = 64;
export const CLUSTER_ROWS = 2;
export const ROW_BYTES = 16;

/** So that a piece always fits in a binding, and its offsets in their bits. */
const MOST_TRIANGLES = 2 ** 21;
const VERTICES_PER_RUN = 2 ** 16;

export interface Piece {
  readonly words: Uint32Array<ArrayBuffer>;
  readonly triangles: number;
  readonly bounds: Box;
}

export function clusterCount({ triangles }: Pick<Piece, 'triangles'>): number {
  return Math.ceil(triangles / CLUSTER_TRIANGLES);
}

function packedNormal(normals: Float32Array, vertex: number): number {
  const z = normals[3 * vertex + 2];
  const size = Math.abs(normals[3 * vertex]) + Math.abs(normals[3 * vertex + 1]) + Math.abs(z);
  const x = normals[3 * vertex] / size;
  const y = normals[3 * vertex + 1] / size;
  const u = z >= 0 ? x : (1 - Math.abs(y)) * (x >= 0 ? 1 : -1);
  const v = z >= 0 ? y : (1 - Math.abs(x)) * (y >= 0 ? 1 : -1);
  return (Math.round(32767 * u) & 0xffff) | (Math.round(32767 * v) << 16);
}

export function packPiece(mesh: Mesh): Piece {
  const { positions, normals, materials, indices } = mesh;
  const triangles = indices.length / 3;
  if (triangles > MOST_TRIANGLES) throw new Error(`a piece of ${triangles} triangles is too large`);
  const clusters = clusterCount({ triangles });
  const firstTriangle = CLUSTER_ROWS * clusters;
  const firstVertex = firstTriangle + Math.ceil(triangles / 2);
  const most =
    materials.length + 3 * CLUSTER_TRIANGLES <= VERTICES_PER_RUN
      ? materials.length
      : indices.length;
  const words = new Uint32Array(4 * (firstVertex + most));
  const floats = new Float32Array(words.buffer);
  const halves = new Uint16Array(words.buffer, ROW_BYTES * firstTriangle);
  const rowOf = new Int32Array(materials.length);
  const boxes: Box[] = [];
  let [run, end] = [firstVertex, firstVertex];

  for (let cluster = 0; cluster < clusters; cluster++) {
    const first = cluster * CLUSTER_TRIANGLES;
    const count = Math.min(CLUSTER_TRIANGLES, triangles - first);
    if (end + 3 * count > run + VERTICES_PER_RUN) run = end;
    const row = CLUSTER_ROWS * cluster;
    const [min, max] = [4 * row, 4 * row + 4];
    floats.fill(Infinity, min, min + 3).fill(-Infinity, max, max + 3);
    for (let triangle = first; triangle < first + count; triangle++) {
      for (let corner = 0; corner < 3; corner++) {
        const vertex = indices[3 * triangle + corner];
        const isNew = rowOf[vertex] < run;
        if (isNew) words[4 * (rowOf[vertex] = end++) + 3] = packedNormal(normals, vertex);
        for (let axis = 0; axis < 3; axis++) {
          const value = positions[3 * vertex + axis];
          if (isNew) floats[4 * rowOf[vertex] + axis] = value;
          if (value < floats[min + axis]) floats[min + axis] = value;
          if (value > floats[max + axis]) floats[max + axis] = value;
        }
        halves[4 * triangle + corner] = rowOf[vertex] - run;
      }
      halves[4 * triangle + 3] = materialOfTriangle(mesh, triangle);
    }
    words[min + 3] = ((firstTriangle + first / 2 - row) << 8) | count;
    words[max + 3] = run - row;
    boxes.push({
      min: [floats[min], floats[min + 1], floats[min + 2]],
      max: [floats[max], floats[max + 1], floats[max + 2]],
    });
  }
  return {
    words: 4 * end === words.length ? words : words.slice(0, 4 * end),
    triangles,
    bounds: enclosingAll(boxes)!,
  };
}

function unpackNormal(word: number, normals: Float32Array, vertex: number): void {
  const [u, v] = [((word << 16) >> 16) / 32767, (word >> 16) / 32767];
  const z = 1 - Math.abs(u) - Math.abs(v);
  const x = z >= 0 ? u : (1 - Math.abs(v)) * (u >= 0 ? 1 : -1);
  const y = z >= 0 ? v : (1 - Math.abs(u)) * (v >= 0 ? 1 : -1);
  const size = Math.sqrt(x * x + y * y + z * z);
  normals[3 * vertex] = x / size;
  normals[3 * vertex + 1] = y / size;
  normals[3 * vertex + 2] = z / size;
}

/** The mesh as it is drawn. Its normals have been rounded, by under 1e-4. */
export function unpackPiece({ words, triangles }: Piece): Mesh {
  const floats = new Float32Array(words.buffer, words.byteOffset, words.length);
  const halves = new Uint16Array(words.buffer, words.byteOffset, 2 * words.length);
  const indices = new Uint32Array(3 * triangles);
  const rows = new Uint32Array(indices.length);
  const materials = new Uint16Array(indices.length);
  // The vertices of each row, one for each material, as a linked list that ends in -1.
  const last = new Int32Array(words.length / 4).fill(-1);
  const previous = new Int32Array(indices.length);
  let count = 0;
  for (let triangle = 0; triangle < triangles; triangle++) {
    const cluster = CLUSTER_ROWS * Math.floor(triangle / CLUSTER_TRIANGLES);
    const at = 8 * (cluster + (words[4 * cluster + 3] >>> 8)) + 4 * (triangle % CLUSTER_TRIANGLES);
    for (let corner = 0; corner < 3; corner++) {
      const row = cluster + words[4 * cluster + 7] + halves[at + corner];
      let vertex = last[row];
      while (vertex >= 0 && materials[vertex] !== halves[at + 3]) vertex = previous[vertex];
      if (vertex < 0) {
        previous[count] = last[row];
        materials[count] = halves[at + 3];
        rows[count] = row;
        vertex = last[row] = count++;
      }
      indices[3 * triangle + corner] = vertex;
    }
  }
  const positions = new Float32Array(3 * count);
  const normals = new Float32Array(3 * count);
  for (let vertex = 0; vertex < count; vertex++) {
    const at = 4 * rows[vertex];
    for (let axis = 0; axis < 3; axis++) positions[3 * vertex + axis] = floats[at + axis];
    unpackNormal(words[at + 3], normals, vertex);
  }
  return { positions, normals, materials: materials.slice(0, count), indices };
}
