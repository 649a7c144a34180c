/**
 * A piece of a skin has one more row for each of its vertices, after all of those and in their order.
 * Each word is a member in its high half and a weight in its low one. `shaders/motion/mount.wgsl` reads it.
 */
import type { Skin } from '../document/bake-groups';
import { type Box, enclosing, pointBox } from '../geometry/box';
import {
  CLUSTER_ROWS,
  clusterCount,
  packPiece,
  type Piece,
  unpackPiece,
} from '../mesh/levels/piece';
import { bendable } from './bendable';
import { INFLUENCES, skinWeights } from './skin-weights';

const WHOLE_WEIGHT = 0xffff;

export interface SkinnedPiece extends Piece {
  /** The rows from a vertex to its weights. */
  readonly weightRows: number;
  /** For each member: around the vertices that it has a share in. */
  readonly reaches: readonly (Box | undefined)[];
}

export function skinnedPiece(baked: Piece, skin: Skin): SkinnedPiece {
  const mesh = unpackPiece(baked);
  const finer = bendable(mesh, skin);
  const piece = finer === mesh ? baked : packPiece(finer);
  const firstVertex = CLUSTER_ROWS * clusterCount(piece) + Math.ceil(piece.triangles / 2);
  const count = piece.words.length / 4 - firstVertex;
  const words = new Uint32Array(piece.words.length + INFLUENCES * count);
  words.set(piece.words);
  const positions = new Float32Array(words.buffer, 16 * firstVertex, 4 * count).filter(
    (_, i) => i % 4 < 3,
  );
  const { members, weights } = skinWeights(skin, positions);
  const rows = words.subarray(piece.words.length);
  const reaches = skin.members.map((): Box | undefined => undefined);
  for (let vertex = 0; vertex < count; vertex++) {
    const [x, y, z] = [positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]];
    // The heaviest takes what rounding leaves, so that they add up exactly.
    for (let left = WHOLE_WEIGHT, k = INFLUENCES - 1; k >= 0; k--) {
      const at = INFLUENCES * vertex + k;
      const weight = k === 0 ? left : Math.round(WHOLE_WEIGHT * weights[at]);
      left -= weight;
      rows[at] = (members[at] << 16) | weight;
      const reach = reaches[members[at]];
      if (weight > 0 && !(reach && holds(reach, x, y, z)))
        reaches[members[at]] = enclosing(reach ?? pointBox([x, y, z]), pointBox([x, y, z]));
    }
  }
  return { ...piece, words, weightRows: count, reaches };
}

function holds({ min, max }: Box, x: number, y: number, z: number): boolean {
  return min[0] <= x && x <= max[0] && min[1] <= y && y <= max[1] && min[2] <= z && z <= max[2];
}
