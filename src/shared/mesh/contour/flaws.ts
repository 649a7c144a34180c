/** Where a mesh may be untrue to the field, for the search for thin features to judge. All is in metres. */
import type { Vector } from '../../geometry/vector';

/** A sample at which the field dips so steeply that it may cross zero nearby. */
export interface Suspect {
  readonly point: Vector;
  /** 1 outside the solid, where solid may hide; -1 inside, where a gap may. */
  readonly sign: number;
}

/** Where the mesh joins two samples of solid across open space: two points of that, one towards each wall. */
export type Weld = readonly [Vector, Vector];

/** The circle that the surface follows through one cell. */
export interface TightCurve {
  readonly centre: Vector;
  readonly radius: number;
  /** 1 if the solid is within the circle, and -1 if it is around it. */
  readonly sign: number;
  /** At right angles and of unit length, in the circle's plane. The first points at the cell. */
  readonly axes: readonly [Vector, Vector];
}

export interface Flaws {
  readonly suspects: Suspect[];
  readonly welds: Weld[];
  readonly tightCurves: TightCurve[];
}

/** The numbers in a record: its kind, and then the fields above in their order. */
export const FLAW_NUMBERS = 12;
export const FLAW_KINDS = { SUSPECT: 0, WELD: 1, TIGHT_CURVE: 2 };

export function readFlaws(records: Float64Array, count: number, flaws: Flaws): void {
  const vector = (at: number): Vector => [records[at], records[at + 1], records[at + 2]];
  for (let at = 1; at < count * FLAW_NUMBERS; at += FLAW_NUMBERS) {
    const kind = records[at - 1];
    if (kind === FLAW_KINDS.SUSPECT) {
      flaws.suspects.push({ point: vector(at), sign: records[at + 3] });
    } else if (kind === FLAW_KINDS.WELD) {
      flaws.welds.push([vector(at), vector(at + 3)]);
    } else {
      const axes = [vector(at + 5), vector(at + 8)] as const;
      const [radius, sign] = [records[at + 3], records[at + 4]];
      flaws.tightCurves.push({ centre: vector(at), radius, sign, axes });
    }
  }
}
