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
  return (Math.floor(32767 * u + 0.5) & 0xffff) | (Math.floor(32767 * v + 0.5) << 16);
}

interface Packing {
  readonly words: Uint32Array;
  readonly floats: Float32Array;
  /** From the first triangle's row. */
  readonly halves: Uint16Array;
  /** For each vertex: the last row that it was given. */
  readonly rowOf: Int32Array;
}

/** Writes these triangles, and from row `end` on those of their vertices that the run lacks. Gives the new end. */
function addCorners(
  mesh: Mesh,
  first: number,
  last: number,
  { words, floats, halves, rowOf }: Packing,
  run: number,
  end: number,
): number {
  const { positions, normals, indices } = mesh;
  for (let triangle = first; triangle < last; triangle++) {
    for (let corner = 0; corner < 3; corner++) {
      const vertex = indices[3 * triangle + corner];
      if (rowOf[vertex] < run) {
        floats[4 * end] = positions[3 * vertex];
        floats[4 * end + 1] = positions[3 * vertex + 1];
        floats[4 * end + 2] = positions[3 * vertex + 2];
        words[4 * end + 3] = packedNormal(normals, vertex);
        rowOf[vertex] = end++;
      }
      halves[4 * triangle + corner] = rowOf[vertex] - run;
    }
    halves[4 * triangle + 3] = materialOfTriangle(mesh, triangle);
  }
  return end;
}

/** Of a range of the indices: the least corner at `at`, and the greatest a row later. */
function writeBox(mesh: Mesh, start: number, end: number, floats: Float32Array, at: number): void {
  const { positions, indices } = mesh;
  for (let axis = 0; axis < 3; axis++) {
    let low = positions[3 * indices[start] + axis];
    let high = low;
    for (let i = start + 1; i < end; i++) {
      const value = positions[3 * indices[i] + axis];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    floats[at + axis] = low;
    floats[at + 4 + axis] = high;
  }
}

export function packPiece(mesh: Mesh): Piece {
  const { materials, indices } = mesh;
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
    end = addCorners(mesh, first, first + count, { words, floats, halves, rowOf }, run, end);
    writeBox(mesh, 3 * first, 3 * (first + count), floats, min);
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
  const u = ((word << 16) >> 16) / 32767;
  const v = (word >> 16) / 32767;
  const z = 1 - Math.abs(u) - Math.abs(v);
  const x = z >= 0 ? u : (1 - Math.abs(v)) * (u >= 0 ? 1 : -1);
  const y = z >= 0 ? v : (1 - Math.abs(u)) * (v >= 0 ? 1 : -1);
  const size = Math.sqrt(x * x + y * y + z * z);
  normals[3 * vertex] = x / size;
  normals[3 * vertex + 1] = y / size;
  normals[3 * vertex + 2] = z / size;
}

/** Four numbers for each triangle: the rows of its vertices, and its material. */
export function cornerRowsOf({
  words,
  triangles,
}: {
  words: Uint32Array;
  triangles: number;
}): Uint32Array {
  const halves = new Uint16Array(words.buffer, words.byteOffset, 2 * words.length);
  const corners = new Uint32Array(4 * triangles);
  for (let triangle = 0; triangle < triangles; triangle++) {
    const cluster = CLUSTER_ROWS * Math.floor(triangle / CLUSTER_TRIANGLES);
    const at = 8 * (cluster + (words[4 * cluster + 3] >>> 8)) + 4 * (triangle % CLUSTER_TRIANGLES);
    for (let corner = 0; corner < 3; corner++)
      corners[4 * triangle + corner] = cluster + words[4 * cluster + 7] + halves[at + corner];
    corners[4 * triangle + 3] = halves[at + 3];
  }
  return corners;
}

/** The mesh as it is drawn. Its normals have been rounded, by under 1e-4. */
export function unpackPiece({ words, triangles }: Piece): Mesh {
  const floats = new Float32Array(words.buffer, words.byteOffset, words.length);
  const corners = cornerRowsOf({ words, triangles });
  const indices = new Uint32Array(3 * triangles);
  const rows = new Uint32Array(indices.length);
  const materials = new Uint16Array(indices.length);
  // The vertices of each row, one for each material, as a linked list that ends in -1.
  const last = new Int32Array(words.length / 4).fill(-1);
  const previous = new Int32Array(indices.length);
  let count = 0;
  for (let triangle = 0; triangle < triangles; triangle++) {
    const material = corners[4 * triangle + 3];
    for (let corner = 0; corner < 3; corner++) {
      const row = corners[4 * triangle + corner];
      let vertex = last[row];
      while (vertex >= 0 && materials[vertex] !== material) vertex = previous[vertex];
      if (vertex < 0) {
        previous[count] = last[row];
        materials[count] = material;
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
    positions[3 * vertex] = floats[at];
    positions[3 * vertex + 1] = floats[at + 1];
    positions[3 * vertex + 2] = floats[at + 2];
    unpackNormal(words[at + 3], normals, vertex);
  }
  return { positions, normals, materials: materials.slice(0, count), indices };
}
