import { perAxis, type Vector } from '../geometry/vector';
import { BRICKS_IN_CHUNK, type Chunk, KEYED_SIDE, SLOTS } from './chunk';
import { CHUNK } from './lattice';

/** Every edge of the chunk crossed, each by a polygon of eight corners with normals of its own. */
const MOST_POLYGONS = 3 * CHUNK ** 3;
const MOST_VERTICES = 8 * MOST_POLYGONS;
const MOST_INDICES = 3 * 6 * MOST_POLYGONS;

/** Gathers the triangles of a chunk's bricks, which share the vertices along their borders. */
export class ChunkBuilder {
  private readonly positions = new Float32Array(3 * MOST_VERTICES);
  private readonly normals = new Float32Array(3 * MOST_VERTICES);
  private readonly materials = new Uint16Array(MOST_VERTICES);
  private readonly keys = new Uint32Array(MOST_VERTICES);
  private readonly indices = new Uint32Array(MOST_INDICES);
  /** The vertices of each cell, as a linked list that ends in -1. */
  private readonly lastInCell = new Int32Array(KEYED_SIDE ** 3).fill(-1);
  private readonly previous = new Int32Array(MOST_VERTICES);
  private readonly brickEnds = new Uint32Array(BRICKS_IN_CHUNK);
  /** Scratch, for the vertices of one chunk. */
  private readonly renumbered = new Int32Array(MOST_VERTICES);
  private vertices = 0;
  private corners = 0;

  /** Finds or adds a vertex. Its position and normal are the triples with these numbers. */
  vertex(
    key: number,
    material: number,
    positions: Float32Array,
    position: number,
    normals: Float32Array,
    normal: number,
  ): number {
    const cell = Math.floor(key / SLOTS);
    const own = this.normals;
    const x = normals[3 * normal];
    const y = normals[3 * normal + 1];
    const z = normals[3 * normal + 2];
    for (let v = this.lastInCell[cell]; v >= 0; v = this.previous[v]) {
      const sameNormal = own[3 * v] === x && own[3 * v + 1] === y && own[3 * v + 2] === z;
      if (sameNormal && this.keys[v] === key && this.materials[v] === material) return v;
    }
    const v = this.vertices++;
    for (let i = 0; i < 3; i++) {
      this.positions[3 * v + i] = positions[3 * position + i];
      // Adding zero drops the sign of a zero, which can depend on what was pruned.
      own[3 * v + i] = normals[3 * normal + i] + 0;
    }
    this.keys[v] = key;
    this.materials[v] = material;
    this.previous[v] = this.lastInCell[cell];
    this.lastInCell[cell] = v;
    return v;
  }

  triangle(a: number, b: number, c: number): void {
    this.indices[this.corners++] = a;
    this.indices[this.corners++] = b;
    this.indices[this.corners++] = c;
  }

  /** After a brick's triangles. Bricks come in the order of their numbers, and empty ones need not. */
  endBrick(number: number): void {
    this.brickEnds.fill(this.corners, number);
  }

  /** Adds the bricks from `first` up to `end`, as another chunk at this place has them. */
  copyBricks(chunk: Chunk, first: number, end: number): void {
    const { renumbered, indices } = this;
    const { keys, materials, positions, normals, brickEnds } = chunk;
    if (first === end) return;
    renumbered.fill(-1, 0, keys.length);
    for (let brick = first, i = first > 0 ? brickEnds[first - 1] : 0; brick < end; brick++) {
      for (; i < brickEnds[brick]; i++) {
        const v = chunk.indices[i];
        if (renumbered[v] < 0)
          renumbered[v] = this.vertex(keys[v], materials[v], positions, v, normals, v);
        indices[this.corners++] = renumbered[v];
      }
      this.endBrick(brick);
    }
  }

  clear(): void {
    for (let v = 0; v < this.vertices; v++) this.lastInCell[Math.floor(this.keys[v] / SLOTS)] = -1;
    this.vertices = this.corners = 0;
    this.brickEnds.fill(0);
  }

  /**
   * What was gathered, if anything was. Vertices are in the order of their first use, so the bytes
   * are the same whether a brick was contoured or copied.
   */
  build(origin: Vector): Chunk | undefined {
    const { vertices, renumbered } = this;
    if (vertices === 0) return undefined;
    const indices = this.indices.slice(0, this.corners);
    const [positions, normals] = [new Float32Array(3 * vertices), new Float32Array(3 * vertices)];
    const [materials, keys] = [new Uint16Array(vertices), new Uint32Array(vertices)];
    renumbered.fill(-1, 0, vertices);
    for (let i = 0, count = 0; i < indices.length; i++) {
      const v = indices[i];
      if (renumbered[v] < 0) {
        for (let axis = 0; axis < 3; axis++) {
          positions[3 * count + axis] = this.positions[3 * v + axis];
          normals[3 * count + axis] = this.normals[3 * v + axis];
        }
        materials[count] = this.materials[v];
        keys[count] = this.keys[v];
        renumbered[v] = count++;
      }
      indices[i] = renumbered[v];
    }
    const ranges = [0, 1, 2].map((axis) => rangeAlong(positions, axis));
    const bounds = { min: perAxis((i) => ranges[i][0]), max: perAxis((i) => ranges[i][1]) };
    const brickEnds = this.brickEnds.slice();
    return { origin, bounds, positions, normals, materials, indices, keys, brickEnds };
  }
}

function rangeAlong(positions: Float32Array, axis: number): [number, number] {
  let low = Infinity;
  let high = -Infinity;
  for (let i = axis; i < positions.length; i += 3) {
    if (positions[i] < low) low = positions[i];
    if (positions[i] > high) high = positions[i];
  }
  return [low, high];
}
