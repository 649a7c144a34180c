import type { Skin } from '../../shared/document/bake-groups';
import type { LevelNode } from '../../shared/mesh/levels/forest';
import type { Piece } from '../../shared/mesh/levels/piece';
import { type SkinnedPiece, skinnedPiece } from '../../shared/motion/skinned-piece';
import { digestedPartOf } from '../assets/digestion';

const weighed = new WeakMap<Skin, WeakMap<Piece, SkinnedPiece>>();

/** The same nodes, with weights in their pieces. Each piece is weighed once while its skin stays. */
export function skinnedNodes(nodes: readonly LevelNode[], skin: Skin): LevelNode[] {
  const known = weighed.get(skin) ?? weighed.set(skin, new WeakMap()).get(skin)!;
  const members = skin.members.map((each) => ({ ...each, solid: digestedPartOf(each.solid) }));
  return nodes.map((node) => {
    const piece = known.get(node.piece) ?? skinnedPiece(node.piece, { ...skin, members });
    known.set(node.piece, piece);
    return { ...node, piece };
  });
}
