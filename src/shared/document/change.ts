/** Cuts two versions of a creation down to the place where they can differ. */
import { type Bounds, EMPTY, unite } from '../field/bounds';
import { type Box, enclosing, grown } from '../geometry/box';
import { LIMITS } from '../limits';
import { BRICK } from '../mesh/lattice';
import type { Change } from '../mesh/patcher';
import { THIN_SEARCH_REACH } from '../mesh/thin-features';
import { prunedBand } from '../mesh/tools';
import { align } from './align';
import { compile, tieOf } from './compile';
import type { Outline } from './outline';

/** In cells: how far beyond an octree's bounds its bricks ask the field. */
const BRICK_REACH = BRICK + 5;

/** The places in both lists of the nodes that came, went, or changed their order. */
function changedNodes(before: Outline, after: Outline): [number[], number[]] {
  const { from, added, removed } = align(before.list, after.list);
  const kept: number[] = [];
  from.forEach((place, i) => place >= 0 && kept.push(i));
  // Either sweep finds enough of them. One that has moved far is alone in one of the two.
  const [forward, backward] = [1, -1].map((sign) => {
    const moved: number[] = [];
    let last = -Infinity;
    for (let n = 0; n < kept.length; n++) {
      const i = kept[sign > 0 ? n : kept.length - 1 - n];
      if (sign * from[i] > last) last = sign * from[i];
      else moved.push(i);
    }
    return moved;
  });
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
  const horizon = Math.max(...outlines.map((outline) => outline.horizon(prunedBand(cell))));
  const reach = changedNodes(before, after)
    .flatMap((indices, side) => indices.map((i) => outlines[side].reachOf(i, horizon)))
    .reduce<Bounds>(unite, EMPTY);
  if (reach.state === 'empty') return undefined;

  const isOnLattice = (box: Box): boolean =>
    [...box.min, ...box.max].every((metres) => Math.abs(metres) <= LIMITS.cellsFromOrigin * cell);
  const box =
    reach.state === 'bounded' && isOnLattice(reach.box)
      ? reach.box
      : enclosing(compile(after.creation).bounds, compile(before.creation).bounds);
  const bounds = grown(box, THIN_SEARCH_REACH * cell);
  const [old, fresh] = outlines.map((outline) =>
    outline.tapeOf(outline.near(grown(bounds, BRICK_REACH * cell), horizon)),
  );
  return { before: old, after: fresh, bounds, cell, tie: tieOf(cell) };
}
