/** Cuts two versions of a creation down to the place where they can differ. */
import { type Bounds, EMPTY, unite } from '../field/bounds';
import { type Box, enclosing, grown } from '../geometry/box';
import { LIMITS } from '../limits';
import { BRICK } from '../mesh/lattice';
import type { Change } from '../mesh/touched-bricks';
import { align } from './align';
import { compile, tieOf } from './compile';
import type { Outline } from './outline';

/** In cells: how far a brick that asks the field at one place may also ask it. */
const BRICK_REACH = 2 * BRICK;

/** The places of the kept items that break the earlier order, met from the front (1) or the back (-1). */
function outOfOrder(from: Int32Array, sign: number): number[] {
  const moved: number[] = [];
  let last = -Infinity;
  for (let n = 0; n < from.length; n++) {
    const i = sign > 0 ? n : from.length - 1 - n;
    if (from[i] < 0) continue;
    if (sign * from[i] > last) last = sign * from[i];
    else moved.push(i);
  }
  return moved;
}

/** The places in both lists of the nodes that came, went, or changed their order. */
function changedNodes(before: Outline, after: Outline): [number[], number[]] {
  const { from, added, removed } = align(before.list, after.list);
  // Either sweep finds enough of them. One that has moved far is alone in one of the two.
  const [forward, backward] = [outOfOrder(from, 1), outOfOrder(from, -1)];
  const moved = forward.length < backward.length ? forward : backward;
  return [[...removed], [...added, ...moved]];
}

/**
 * Nothing if no value near the surface can differ. Both have one cell, and number their materials
 * alike. It refuses as `compile` would refuse `after`, if `before` could be baked.
 */
export function changeBetween(before: Outline, after: Outline): Change | undefined {
  const { cell } = after.creation;
  const outlines = [before, after];
  const horizon = Math.max(before.horizon, after.horizon);
  const reach = changedNodes(before, after)
    .flatMap((indices, side) => indices.map((i) => outlines[side].reachOf(i, horizon)))
    .reduce<Bounds>(unite, EMPTY);
  if (reach.state === 'empty') return undefined;

  const isOnLattice = (box: Box): boolean =>
    [...box.min, ...box.max].every((metres) => Math.abs(metres) <= LIMITS.cellsFromOrigin * cell);
  const bounds =
    reach.state === 'bounded' && isOnLattice(reach.box)
      ? reach.box
      : enclosing(compile(after.creation).bounds, compile(before.creation).bounds);
  const [old, fresh] = outlines.map((outline) =>
    outline.tapeOf(outline.near(grown(bounds, BRICK_REACH * cell), horizon)),
  );
  return { before: old, after: fresh, bounds, cell, tie: tieOf(cell) };
}
