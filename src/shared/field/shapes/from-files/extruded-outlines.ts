/** What the shapes share that give a file's outlines a depth. They run on the kernel of `extrude`. */
import type { Outlines } from '../../../assets/digests';
import { steppedDown } from '../../../assets/recipes';
import type { Vector } from '../../../geometry/vector';
import type { Bounds } from '../../bounds';
import type { Piece } from '../../definition';
import { margin, size } from '../../parameters';
import { extrusionBounds, extrusionPiece, extrusionSupport } from '../../parts/extrusion';

/** In cells: how far an edge may stray from its curve. Its normal must be true too, for shading. */
const TOLERANCE = 0.01;

export function toleranceAt(cell: number): number {
  return steppedDown(TOLERANCE * cell);
}

export const DEPTH_PARAMETERS = {
  depth: size.describe('Centred along Z.'),
  round: margin.default(0).describe('Radius of the rims of both faces, up to half the depth.'),
};

interface Depth {
  readonly depth: number;
  readonly round: number;
}

/** Each island is a piece, so a sample pays only for the letters near it. */
export const extrudedOutlines = {
  pack: ({ islands }: Outlines, { depth, round }: Depth): Piece[] =>
    islands.map((loops) => extrusionPiece({ loops, depth, round })),
  bounds: ({ islands }: Outlines, { depth }: Depth, level: number): Bounds =>
    extrusionBounds({ loops: islands.map(([outer]) => outer), depth }, level),
  support: ({ islands }: Outlines, { depth, round }: Depth, direction: Vector): number =>
    extrusionSupport({ loops: islands.map(([outer]) => outer), depth, round }, direction),
};
