import type { LevelNode } from '../../shared/mesh/levels/forest';
import type { Piece } from '../../shared/mesh/levels/piece';
import type { ShownMesh } from '../../shared/protocol/messages';
import type { Bake } from '../bake/bake';

export interface Forest {
  readonly bake: Bake;
  readonly nodes: readonly LevelNode[];
}

/** @param ids By which the view knows the pieces. */
export function shownMeshOf(
  creation: string,
  { bake, nodes }: Forest,
  ids: ReadonlyMap<Piece, number>,
): ShownMesh {
  return {
    creation,
    cell: bake.cell,
    palette: bake.facts!.palette,
    bounds: bake.bounds!,
    nodes: nodes.map(({ piece, level, parent, error, bounds }) => ({
      level,
      parent,
      error,
      bounds,
      piece: ids.get(piece)!,
      triangles: piece.triangles,
    })),
  };
}
