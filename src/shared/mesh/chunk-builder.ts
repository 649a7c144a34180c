import { perAxis, type Vector } from '../geometry/vector';
import { type Chunk, KEYED_SIDE, SLOTS } from './chunk';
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

  /** Hands over what was gathered, if anything was, and starts afresh. */
  take(origin: Vector): Chunk | undefined {
    const { vertices, corners } = this;
    if (vertices === 0) return undefined;
    this.vertices = this.corners = 0;
    this.lastInCell.fill(-1);
    const positions = this.positions.slice(0, 3 * vertices);
    const ranges = [0, 1, 2].map((axis) => rangeAlong(positions, axis));
    return {
      origin,
      bounds: { min: perAxis((i) => ranges[i][0]), max: perAxis((i) => ranges[i][1]) },
      positions,
      normals: this.normals.slice(0, 3 * vertices),
      materials: this.materials.slice(0, vertices),
      keys: this.keys.slice(0, vertices),
      indices: this.indices.slice(0, corners),
    };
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
