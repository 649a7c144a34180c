import { isUnbaked } from '../../shared/document/bake-groups';
import { enclosingAll } from '../../shared/geometry/box';
import type { LevelNode } from '../../shared/mesh/levels/forest';
import type { Piece } from '../../shared/mesh/levels/piece';
import type { SkinnedPiece } from '../../shared/motion/skinned-piece';
import type { MeshNode, MeshPart, ShownMesh } from '../../shared/protocol/messages';
import type { Part } from '../bake/parts';

/** What is shown of a part. Its bake may be standing in for a newer one. */
export interface Forest extends Pick<
  Part,
  'creation' | 'group' | 'glass' | 'slot' | 'skin' | 'bake'
> {
  /** A skin's have `SkinnedPiece`s. */
  readonly nodes: readonly LevelNode[];
}

function membersOf({ slot, skin, nodes }: Forest): MeshPart['members'] {
  return skin?.members.map((member, i) => ({
    slot: member.slot ?? slot,
    reach: enclosingAll(nodes.flatMap(({ piece }) => (piece as SkinnedPiece).reaches[i] ?? [])),
  }));
}

/**
 * @param forests Of one creation, and at least one.
 * @param ids By which the view knows the pieces.
 */
export function shownMeshOf(
  forests: readonly Forest[],
  ids: ReadonlyMap<Piece, number>,
): ShownMesh {
  const nodes: MeshNode[] = [];
  forests.forEach((forest, part) => {
    const first = nodes.length;
    for (const { piece, level, parent, error, bounds } of forest.nodes) {
      nodes.push({
        part,
        level,
        parent: parent === undefined ? undefined : first + parent,
        error,
        bounds,
        piece: ids.get(piece)!,
        triangles: piece.triangles,
        ...(forest.skin && { weightRows: (piece as SkinnedPiece).weightRows }),
      });
    }
  });
  return {
    creation: forests[0].creation,
    parts: forests.map(({ group, glass, slot, skin, bake }, i) => ({
      group,
      glass,
      ...(slot !== undefined && { slot }),
      ...(skin && { members: membersOf(forests[i]) }),
      cell: bake.cell,
      isTwoSided: isUnbaked(bake.creation),
      palette: bake.facts!.palette,
    })),
    bounds: enclosingAll(forests.flatMap(({ bake }) => bake.bounds ?? []))!,
    nodes,
  };
}
