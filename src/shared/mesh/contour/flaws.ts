/** Where a mesh may be untrue to the field, for the search for thin features to judge. All is in metres. */
import { add, scaled, type Vector } from '../../geometry/vector';

/** A probe through the surface that went in and came out again. */
export interface Passage {
  /** On the surface. */
  readonly point: Vector;
  readonly direction: Vector;
  /** 1 if it went into solid, and -1 if into a gap. */
  readonly sign: number;
  readonly deepest: Vector;
  /** The first point that it found on the far side, and how far along that is. */
  readonly exit: Vector;
  readonly exitDepth: number;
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
  /** The most that rounding can move a value, which no probe takes for a depth. */
  readonly noise: number;
  readonly passages: Passage[];
  readonly welds: Weld[];
  readonly tightCurves: TightCurve[];
}

/** The numbers in a record: its kind, and then those that `readFlaws` reads. */
export const FLAW_NUMBERS = 12;
export const FLAW_KINDS = { PASSAGE: 0, WELD: 1, TIGHT_CURVE: 2 };

export function readFlaws(records: Float64Array, count: number, flaws: Flaws): void {
  const vector = (at: number): Vector => [records[at], records[at + 1], records[at + 2]];
  for (let at = 1; at < count * FLAW_NUMBERS; at += FLAW_NUMBERS) {
    const kind = records[at - 1];
    if (kind === FLAW_KINDS.PASSAGE) {
      const [point, direction] = [vector(at), vector(at + 3)];
      const [deepest, exit] = [7, 8].map((i) => add(point, scaled(direction, records[at + i])));
      const [sign, exitDepth] = [records[at + 6], records[at + 8]];
      flaws.passages.push({ point, direction, sign, deepest, exit, exitDepth });
    } else if (kind === FLAW_KINDS.WELD) {
      flaws.welds.push([vector(at), vector(at + 3)]);
    } else {
      const axes = [vector(at + 5), vector(at + 8)] as const;
      const [radius, sign] = [records[at + 3], records[at + 4]];
      flaws.tightCurves.push({ centre: vector(at), radius, sign, axes });
    }
  }
}
