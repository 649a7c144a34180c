/** The middle level of the hierarchy that rays walk: for each creation, a tree of the pieces of its cut. */
import { luminanceOf } from '../../../shared/document/color';
import { ItemTree, orderOf } from '../../../shared/mesh/trace/item-tree';
import type { MeshNode, ShownMesh } from '../../../shared/protocol/messages';
import type { Work } from '../../../shared/work';
import type { Content } from '../content';
import type { Place } from '../meshes/geometries';
import { type Cut, cutOf } from './cut';
import type { PieceTree } from './piece-tree';
import { rowsOf, TRACED } from './rows';

export interface TracedPiece {
  readonly node: MeshNode;
  readonly place: Place;
  /** The places in its palette whose materials glow. */
  readonly glowing: readonly number[];
  /** All that its tree follows from. */
  readonly key: string;
}

/** A creation as it was at one moment. */
export interface Solid {
  readonly mesh: ShownMesh;
  readonly tolerance: number;
  readonly pieces: readonly TracedPiece[];
  /** For each part: the numbers of its palette's materials, and their nits. */
  readonly palettes: readonly (readonly number[])[];
  readonly nits: readonly (readonly number[])[];
}

const cuts = new WeakMap<ShownMesh, Cut>();
const trees = new WeakMap<ShownMesh, ItemTree>();

/** By group. */
export function solidsOf({ groups, geometries, look, library }: Content): (Solid | undefined)[] {
  return groups.names.map((creation) => {
    const mesh = geometries.meshOf(creation);
    if (!mesh) return undefined;
    if (!cuts.has(mesh)) cuts.set(mesh, cutOf(mesh));
    const { nodes, tolerance } = cuts.get(mesh)!;
    const palettes = mesh.parts.map(({ palette }) =>
      palette.map((name) => look.materials.numbers.get(name) ?? 0),
    );
    const nits = palettes.map((each) => each.map((n) => luminanceOf(library.means[n].emission)));
    const glowing = nits.map((each) => each.flatMap((value, i) => (value > 0 ? i : [])));
    const pieces = nodes.map((node) => ({
      node,
      place: geometries.placeOf(node, mesh),
      glowing: glowing[node.part],
      key: `${node.piece} ${glowing[node.part].join()}`,
    }));
    return { mesh, tolerance, pieces, palettes, nits };
  });
}

export interface Directory {
  /** A row for each creation: its tree's address and first leaf, and its tolerance. Then each one's palettes and tree. */
  readonly words: Uint32Array<ArrayBuffer>;
  /** Fills in the words, once it and the pieces' trees have their addresses. */
  link(addressOf: (block: Uint32Array) => number): void;
}

function flagsOf({ node, place }: TracedPiece, mesh: ShownMesh, tree: PieceTree): number {
  return (
    (Math.log2(tree.firstLeaf) << 8) |
    (place.page > 0 ? TRACED.PIECE_ON_SECOND_PAGE : 0) |
    (mesh.parts[node.part].isTwoSided ? TRACED.PIECE_IS_TWO_SIDED : 0) |
    (place.joint > 0 ? TRACED.PIECE_IS_JOINTED : 0)
  );
}

export function* directoryOf(
  solids: readonly (Solid | undefined)[],
  treeOf: (piece: TracedPiece) => PieceTree,
): Work<Directory> {
  let end = 4 * solids.length;
  const entries: { group: number; solid: Solid; starts: number[]; treeAt: number }[] = [];
  for (const [group, solid] of solids.entries()) {
    if (!solid) continue;
    if (!trees.has(solid.mesh)) {
      const boxes = solid.pieces.map(({ node }) => node.bounds);
      trees.set(solid.mesh, new ItemTree(boxes, yield* orderOf(boxes)));
    }
    const starts = solid.palettes.map(({ length }) => (end += length) - length);
    const treeAt = 4 * Math.ceil(end / 4);
    end = treeAt + trees.get(solid.mesh)!.boxes.length + 4 * solid.pieces.length;
    entries.push({ group, solid, starts, treeAt });
  }
  const words = new Uint32Array(end);
  const link: Directory['link'] = (addressOf) => {
    const first = 4 * addressOf(words);
    for (const { group, solid, starts, treeAt } of entries) {
      const { mesh, pieces, palettes, tolerance } = solid;
      const tree = trees.get(mesh)!;
      const rows = rowsOf(tree, { leaves: pieces.length, rowsEach: 1 }, (leaf, made, at) => {
        const piece = pieces[tree.order[leaf]];
        const [own, palette] = [treeOf(piece), first + starts[piece.node.part]];
        made.set(
          [addressOf(own.words), palette, piece.place.address, flagsOf(piece, mesh, own)],
          at,
        );
      });
      palettes.forEach((palette, part) => words.set(palette, starts[part]));
      words.set(rows.words, treeAt);
      words.set([(first + treeAt) / 4, rows.firstLeaf], 4 * group);
      new Float32Array(words.buffer)[4 * group + 2] = tolerance;
    }
  };
  return { words, link };
}
