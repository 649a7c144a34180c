import {
  type Chunk,
  cellNumber,
  cellOfKey,
  KEYED_SIDE,
  type Mesh,
  SLOTS,
  triangleCount,
  vertexCount,
} from './chunk';
import { CHUNK } from './lattice';

/** A whole creation as one mesh. */
export interface Solid extends Mesh {
  /** For each vertex, the point of the surface that it is. By these the mesh is closed and manifold. */
  readonly pointOf: Uint32Array;
  /** Three for each point. */
  readonly points: Float32Array;
}

const KEYS = SLOTS * KEYED_SIDE ** 3;

/** For each of a chunk's cells: 1 if a neighbouring chunk may have vertices in it too. */
const SHARED = Uint8Array.from({ length: KEYED_SIDE ** 3 }, (_, cell) =>
  Number(
    cellOfKey(cell * SLOTS).some((coordinate) => coordinate === -1 || coordinate === CHUNK - 1),
  ),
);

/** Numbers the surface's points in the order in which they are first met. */
class PointNumbers {
  count = 0;
  private readonly inChunk = new Int32Array(KEYS).fill(-1);
  private readonly owners = new Map<string, number>();
  private readonly shared = new Map<number, number>();

  of(chunk: Chunk): Int32Array {
    const { inChunk } = this;
    const numbers = new Int32Array(chunk.keys.length);
    chunk.keys.forEach((key, vertex) => {
      if (inChunk[key] < 0)
        inChunk[key] = SHARED[Math.floor(key / SLOTS)] ? this.ofShared(chunk, key) : this.count++;
      numbers[vertex] = inChunk[key];
    });
    for (const key of chunk.keys) inChunk[key] = -1;
    return numbers;
  }

  /** By the point's key in the chunk that holds its cell. */
  private ofShared({ origin }: Chunk, key: number): number {
    const cell = cellOfKey(key);
    const name = origin.map((low, i) => (cell[i] < 0 ? low - CHUNK : low)).join();
    if (!this.owners.has(name)) this.owners.set(name, this.owners.size);
    const [x, y, z] = cell.map((coordinate) => coordinate & (CHUNK - 1));
    const identity = this.owners.get(name)! * KEYS + SLOTS * cellNumber(x, y, z) + (key % SLOTS);
    if (!this.shared.has(identity)) this.shared.set(identity, this.count++);
    return this.shared.get(identity)!;
  }
}

/** Joins chunks along their seams. The same chunks in the same order give the same bytes. */
export function join(chunks: readonly Chunk[]): Solid {
  const most = vertexCount(chunks);
  const points = new Float32Array(3 * most);
  const normals = new Float32Array(3 * most);
  const materials = new Uint16Array(most);
  const pointOf = new Uint32Array(most);
  const indices = new Uint32Array(3 * triangleCount(chunks));
  // The vertices at each point, as a linked list that ends in -1.
  const last = new Int32Array(most).fill(-1);
  const previous = new Int32Array(most);
  const numbers = new PointNumbers();
  let [vertices, corners] = [0, 0];

  function vertexFor(chunk: Chunk, own: number, point: number): number {
    const [x, y, z] = [
      chunk.normals[3 * own],
      chunk.normals[3 * own + 1],
      chunk.normals[3 * own + 2],
    ];
    for (let v = last[point]; v >= 0; v = previous[v]) {
      const sameNormal =
        normals[3 * v] === x && normals[3 * v + 1] === y && normals[3 * v + 2] === z;
      if (sameNormal && materials[v] === chunk.materials[own]) return v;
    }
    for (let axis = 0; axis < 3; axis++) {
      points[3 * point + axis] = chunk.positions[3 * own + axis];
      normals[3 * vertices + axis] = chunk.normals[3 * own + axis];
    }
    materials[vertices] = chunk.materials[own];
    pointOf[vertices] = point;
    previous[vertices] = last[point];
    return (last[point] = vertices++);
  }

  for (const chunk of chunks) {
    const joined = numbers.of(chunk).map((point, own) => vertexFor(chunk, own, point));
    for (const own of chunk.indices) indices[corners++] = joined[own];
  }
  return withPoints(
    {
      normals: normals.slice(0, 3 * vertices),
      materials: materials.slice(0, vertices),
      pointOf: pointOf.slice(0, vertices),
      indices,
    },
    points.slice(0, 3 * numbers.count),
  );
}

/** The solid with its vertices at these points. */
export function withPoints(
  solid: Omit<Solid, 'points' | 'positions'>,
  points: Float32Array,
): Solid {
  const positions = new Float32Array(3 * solid.pointOf.length);
  solid.pointOf.forEach((point, vertex) => {
    for (let axis = 0; axis < 3; axis++) positions[3 * vertex + axis] = points[3 * point + axis];
  });
  return { ...solid, points, positions };
}

/** The solid's triangles, by point and not by vertex. */
export function trianglesByPoint({ indices, pointOf }: Solid): Uint32Array {
  return indices.map((vertex) => pointOf[vertex]);
}
