/** Loops of corners given a depth: what `extrude` and the shapes that borrow its kernel pack. */
import { hypot } from '../../geometry/portable';
import type { Vector } from '../../geometry/vector';
import type { Bounds } from '../bounds';
import type { Piece } from '../definition';
import { around, fittedRound } from './extent';
import { type EdgeColumn, edgesOf, type Loop, profileBox, profileSupport } from './profile';

export interface Extrusion {
  /**
   * In XY, of either winding. Inside is where an odd number of them surround a point, so loops that
   * overlap must be united first. Thousands of edges are fine in one piece.
   */
  readonly loops: readonly Loop[];
  /** Centred along Z. */
  readonly depth: number;
  /** The radius of the rims of both faces. It cuts inward. */
  readonly round?: number;
}

function roundOf({ depth, round = 0 }: Extrusion): number {
  return fittedRound(round, [depth]);
}

export function extrusionPiece(extrusion: Extrusion): Piece<'innerZ' | 'round', EdgeColumn> {
  const round = roundOf(extrusion);
  const rows = extrusion.loops.flatMap(edgesOf);
  return { fields: { innerZ: extrusion.depth / 2 - round, round }, rows };
}

export function extrusionBounds({ loops, depth }: Extrusion, level: number): Bounds {
  if (loops.length === 0) return { state: 'empty' };
  const { min, max } = profileBox(loops.flat());
  return around({ min: [min[0], min[1], -depth / 2], max: [max[0], max[1], depth / 2] }, level);
}

export function extrusionSupport(extrusion: Extrusion, [x, y, z]: Vector): number {
  const { loops, depth } = extrusion;
  const sharp = profileSupport(loops.flat(), x, y) + (depth / 2) * Math.abs(z);
  return sharp - roundOf(extrusion) * (hypot(x, y) + Math.abs(z) - 1);
}
