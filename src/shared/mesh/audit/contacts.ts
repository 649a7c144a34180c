/** Which of a creation's solids would come off a printer in one piece. */
import { type Box, grown, overlaps, pointBox } from '../../geometry/box';
import { normalized, subtract } from '../../geometry/vector';
import { RayTree } from '../unbaked/ray-tree';
import { nextSide } from './edges';
import { pointOf, type Surface } from './surface';

export interface Piece {
  readonly surface: Surface;
  readonly bounds: Box;
  readonly volume: number;
  /** In metres: a narrower gap beside it is a contact. */
  readonly slack: number;
}

/** Along no axis or diagonal, so that it meets no edge of a box. */
const ASKEW = normalized([0.4137, 0.8259, 0.2683]);

/** Whether one has a vertex on the other or within it, or an edge through it. */
function reaches({ surface }: Piece, tree: RayTree, bounds: Box, slack: number): boolean {
  const { indices } = surface;
  for (let side = 0; side < indices.length; side++) {
    const origin = pointOf(surface, indices[side]);
    const direction = subtract(pointOf(surface, indices[nextSide(side)]), origin);
    if (tree.firstHit({ origin, direction }, [0, 1])) return true;
    const isNear = overlaps(bounds, grown(pointBox(origin), slack));
    if (isNear && tree.distanceTo(...origin, slack) <= slack) return true;
  }
  const ray = { origin: pointOf(surface, indices[0]), direction: ASKEW };
  let isWithin = false;
  for (let hit = tree.firstHit(ray, [0, Infinity]); hit; isWithin = !isWithin)
    hit = tree.firstHit(ray, [hit.t + slack / 1000, Infinity]);
  return isWithin;
}

/** The places of those that do not touch the largest, themselves or through others. */
export function loosePieces(pieces: readonly Piece[]): number[] {
  const trees: RayTree[] = [];
  const treeOf = (i: number): RayTree => (trees[i] ??= new RayTree(pieces[i].surface));
  const touch = (i: number, j: number): boolean => {
    const [a, b] = [pieces[i], pieces[j]];
    const slack = Math.max(a.slack, b.slack);
    if (!overlaps(grown(a.bounds, slack), b.bounds)) return false;
    return reaches(a, treeOf(j), b.bounds, slack) || reaches(b, treeOf(i), a.bounds, slack);
  };
  const [largest, ...rest] = [...pieces.keys()].sort((i, j) => pieces[j].volume - pieces[i].volume);
  const loose = new Set(rest);
  const held = [largest];
  for (const holder of held) {
    for (const i of loose) if (touch(i, holder) && loose.delete(i)) held.push(i);
  }
  return [...loose];
}
