/**
 * What the host has made of a world's files, as this thread holds it. A node names its digest by a
 * key, which hashes the file's content and the recipe. Large arrays lie in shared memory.
 */
import type { Loop } from '../field/parts/profile';
import type { Box } from '../geometry/box';
import type { Vector } from '../geometry/vector';
import type { Texels } from '../protocol/materials';
import type { Triangles } from './meshes/triangles';
import type { Product } from './recipes';

interface Digested {
  /** What the user should know of the file, such as parts of it that were left out. */
  readonly notes: readonly string[];
}

/** A mesh's signed distance. `brick/layout.ts` describes the table. */
export interface Brick extends Digested {
  readonly table: Float32Array;
  /** Of the first sample, in metres. */
  readonly origin: Vector;
  /** Between fine samples, in metres. */
  readonly spacing: number;
  readonly blocks: Vector;
  /** Of the mesh. No sample is less than its signed distance to this box. */
  readonly box: Box;
  /** The mesh's vertices. */
  readonly points: Float32Array;
  readonly lipschitz: number;
}

export interface Outlines extends Digested {
  /** Areas that do not overlap. Each is an outer loop, and then its holes. */
  readonly islands: readonly (readonly Loop[])[];
}

export interface Heights extends Digested {
  /** From 0 to 1, row by row, with at least two of each. */
  readonly table: Float32Array;
  readonly columns: number;
  readonly rows: number;
  /** Of the image: its height over its width. */
  readonly aspect: number;
  readonly highest: number;
  /** The greatest difference between neighbours in a row, and in a column. */
  readonly steps: readonly [number, number];
}

export interface Digests {
  triangles: Triangles & Digested;
  brick: Brick;
  font: Digested;
  lettering: Outlines;
  inscription: Texels & Digested;
  drawing: Outlines;
  heights: Heights;
  texels: Texels & Digested;
}

export type Digest = Digests[Product];

/** By key. The host fills its own as digests are made, and a bake thread's with each creation. */
export const heldDigests = new Map<string, Digest>();

export function sharedFloats(length: number): Float32Array {
  return new Float32Array(new SharedArrayBuffer(4 * length));
}

export function sharedCopy(floats: Float32Array): Float32Array {
  const copy = sharedFloats(floats.length);
  copy.set(floats);
  return copy;
}
