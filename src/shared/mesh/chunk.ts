import type { Box } from '../geometry/box';
import { perAxis, type Vector } from '../geometry/vector';
import { BRICK, CHUNK } from './lattice';

/** Triangles wind counter-clockwise, seen from outside. All three corners have one material. */
export interface Mesh {
  /** Three for each vertex, in the creation's metres. */
  readonly positions: Float32Array<ArrayBuffer>;
  /** Three for each vertex, of unit length. A crease has a vertex for each of its sides. */
  readonly normals: Float32Array<ArrayBuffer>;
  /** One for each vertex: an index into the program's palette. */
  readonly materials: Uint16Array<ArrayBuffer>;
  readonly indices: Uint32Array<ArrayBuffer>;
}

/** The surface that crosses the lattice edges which start in one cube of `CHUNK` cells. */
export interface Chunk extends Mesh {
  /** The lattice coordinates of the cube's lowest corner. */
  readonly origin: Vector;
  readonly bounds: Box;
  /**
   * One for each vertex: which point of the surface it is, whatever its normal and material. With
   * these, chunks are joined by identity and never by comparing floats.
   */
  readonly keys: Uint32Array<ArrayBuffer>;
  /** One for each brick, in the octree's order: where its indices end. */
  readonly brickEnds: Uint32Array<ArrayBuffer>;
}

export const BRICKS_IN_CHUNK = (CHUNK / BRICK) ** 3;

/** A chunk's vertices lie in its own cells and in the layer before them. */
export const KEYED_SIDE = CHUNK + 1;

/** A key is `SLOTS` times the cell's number, plus the point's slot in that cell. */
export const SLOTS = 16;

/** Of a cell whose coordinates from the chunk's origin are each from -1 to `CHUNK - 1`. */
export function cellNumber(x: number, y: number, z: number): number {
  return x + 1 + KEYED_SIDE * (y + 1 + KEYED_SIDE * (z + 1));
}

export function cellOfKey(key: number): Vector {
  return perAxis((i) => (Math.floor(key / (SLOTS * KEYED_SIDE ** i)) % KEYED_SIDE) - 1);
}

export function triangleCount(meshes: readonly Mesh[]): number {
  return meshes.reduce((total, mesh) => total + mesh.indices.length / 3, 0);
}

export function vertexCount(meshes: readonly Mesh[]): number {
  return meshes.reduce((total, mesh) => total + mesh.materials.length, 0);
}

function arraysOf(chunk: Chunk): ArrayBufferView<ArrayBuffer>[] {
  const { positions, normals, materials, indices, keys, brickEnds } = chunk;
  return [positions, normals, materials, indices, keys, brickEnds];
}

function sameBytes(a: ArrayBufferView, b: ArrayBufferView): boolean {
  if (a.byteLength !== b.byteLength) return false;
  const x = new Uint16Array(a.buffer, a.byteOffset, a.byteLength / 2);
  const y = new Uint16Array(b.buffer, b.byteOffset, b.byteLength / 2);
  for (let at = 0; at < x.length; at++) if (x[at] !== y[at]) return false;
  return true;
}

/** Of two chunks at one place. */
export function sameChunk(a: Chunk, b: Chunk): boolean {
  const others = arraysOf(b);
  return arraysOf(a).every((array, i) => sameBytes(array, others[i]));
}

export function byteCount(chunks: readonly Chunk[]): number {
  return chunks.flatMap(arraysOf).reduce((total, array) => total + array.byteLength, 0);
}

/** Only the coarser levels have corners that disagree. */
export function materialOfTriangle({ materials, indices }: Mesh, triangle: number): number {
  const second = materials[indices[3 * triangle + 1]];
  return second === materials[indices[3 * triangle + 2]]
    ? second
    : materials[indices[3 * triangle]];
}
