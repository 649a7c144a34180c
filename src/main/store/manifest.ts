/** What the store keeps of one bake. Its chunks and pieces lie apart, under their own hashes. */
import type { Vector } from '../../shared/geometry/vector';
import type { ThinFeature } from '../../shared/mesh/thin-features';
import type { ProgramFacts } from '../bake/jobs';

export interface StoredEntry {
  readonly origin: Vector;
  /** Its key. Missing where there are no triangles. */
  readonly chunk: string | undefined;
  readonly thin: readonly ThinFeature[];
  readonly bricks: number;
  readonly instructions: number;
}

export interface StoredNode {
  /** Its key. */
  readonly piece: string;
  readonly distance: number;
  readonly error: number;
}

export interface Manifest {
  /** As JSON, by which a later version is compared with it. */
  readonly creation: string;
  readonly facts: ProgramFacts;
  readonly entries: readonly StoredEntry[];
  /** Empty if no levels were made. */
  readonly nodes: readonly StoredNode[];
}
