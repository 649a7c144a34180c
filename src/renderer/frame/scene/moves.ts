/** Remembers the last few edits that only moved placements, so that a view can tell where they were. */
import { type Affine, fromMatrix } from '../../../shared/geometry/affine';
import type { Box } from '../../../shared/geometry/box';
import type { PlacementChanges } from '../../../shared/protocol/messages';
import type { SceneRecords } from './records';

/** A view that is more edits behind than this, or sees more placements move, starts its picture afresh. */
const MOST = { edits: 32, placements: 1024 };

export interface Move {
  readonly id: number;
  readonly from: Affine;
  readonly to: Affine;
  /** In the creation's frame. */
  readonly bounds: Box;
}

interface Edit {
  /** The content's, before and after. */
  readonly versions: readonly [number, number];
  readonly moves: readonly Move[];
}

export const NO_MOVES: readonly Move[] = [];

export class Moves {
  private edits: Edit[] = [];

  constructor(
    private readonly records: SceneRecords,
    private readonly version: () => number,
  ) {}

  /** `apply` makes the changes. */
  during(changes: PlacementChanges, apply: () => void): void {
    const [before, moves] = [this.version(), this.movesIn(changes)];
    apply();
    this.edits = moves
      ? [...this.edits.slice(1 - MOST.edits), { versions: [before, this.version()], moves }]
      : [];
  }

  /** By ascending id. Nothing if the content has changed in any other way since that version. */
  since(version: number): readonly Move[] | undefined {
    if (version === this.version()) return NO_MOVES;
    const byId = new Map<number, Move>();
    let reached = version;
    for (const { versions, moves } of this.edits) {
      if (versions[0] !== reached) continue;
      reached = versions[1];
      for (const move of moves)
        byId.set(move.id, { ...move, from: (byId.get(move.id) ?? move).from });
    }
    if (reached !== this.version() || byId.size > MOST.placements) return undefined;
    return [...byId.values()].sort((a, b) => a.id - b.id);
  }

  private movesIn({ set, removed }: PlacementChanges): Move[] | undefined {
    if (removed === 'others' || removed.length > 0 || set.ids.length > MOST.placements)
      return undefined;
    const moves: Move[] = [];
    for (const [i, id] of set.ids.entries()) {
      if (!this.records.idsOf(set.names[set.creations[i]]).has(id)) return undefined;
      const { transform, bounds } = this.records.scene.getRecord(id)!;
      const matrix = set.matrices.subarray(16 * i, 16 * i + 16);
      // One that is sent again where it stands has another colour.
      if (matrix.every((value, at) => value === transform[at])) return undefined;
      moves.push({
        id,
        from: fromMatrix(transform),
        to: fromMatrix(matrix),
        bounds: { min: bounds.minimum, max: bounds.maximum },
      });
    }
    return moves;
  }
}
