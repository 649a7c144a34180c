/** The work of a hierarchy, which a caller may hand to other threads. */
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';

import type { Mesh } from '../chunk';
import { coarsen, type Part, tailOf } from './coarsen';
import { packPiece, type Piece, unpackPiece } from './piece';
import { mergePlanar } from './planar';

/** A `Part`, packed. Coarser ones are made from this form too, so no other has to be kept. */
export interface Built extends Omit<Part, 'mesh'> {
  readonly piece: Piece;
}

export interface LevelWork {
  merge(task: { chunks: readonly Mesh[]; cell: number }): Promise<Built[]>;
  coarsen(families: readonly (readonly Built[])[]): Promise<Built[]>;
  tail(root: Built): Promise<Built[]>;
}

function partOf({ piece, distance, error }: Built): Part {
  return { mesh: unpackPiece(piece), distance, error };
}

async function built(make: () => Part[]): Promise<Built[]> {
  await MeshoptSimplifier.ready;
  return make().map(({ mesh, distance, error }) => ({ piece: packPiece(mesh), distance, error }));
}

export const levelWork: LevelWork = {
  merge: ({ chunks, cell }) =>
    built(() => chunks.map((chunk) => ({ mesh: mergePlanar(chunk, cell), distance: 0, error: 0 }))),
  coarsen: (families) => built(() => families.map((family) => coarsen(family.map(partOf)))),
  tail: (root) => built(() => tailOf(partOf(root))),
};
