/** Areas of the plane, on a grid of whole numbers on which they can be joined and cut exactly. */
import {
  booleanOp,
  booleanOpWithPolyTree,
  ClipType,
  FillRule,
  type Path64,
  type Paths64,
  type PolyPath64,
  PolyTree64,
  trimCollinear,
} from 'clipper2-ts';

import type { Corner, Loop } from '../../field/parts/profile';

/** Its loops wind once around what is inside, so the loops of several areas together are their union. */
export type Area = Paths64;

/** Steps of the grid in one tolerance. */
export const STEPS_PER_TOLERANCE = 32;

/** @param loops In steps of the grid. */
export function onGrid(loops: readonly Loop[]): Paths64 {
  return loops.map((loop) => loop.map(([x, y]) => ({ x: Math.round(x), y: Math.round(y) })));
}

/** The library can go round a level run that doubles back for ever. Its two ends bound the same area. */
function withPlainLevels(path: Path64): Path64 {
  return path.filter(({ y }, i) => y !== path.at(i - 1)!.y || y !== path[(i + 1) % path.length].y);
}

export function filled(loops: readonly Loop[], rule: 'nonzero' | 'evenodd'): Area {
  const fill = rule === 'evenodd' ? FillRule.EvenOdd : FillRule.NonZero;
  const paths = onGrid(loops)
    .map(withPlainLevels)
    .filter((path) => path.length >= 3);
  return booleanOp(ClipType.Union, paths, null, fill);
}

export function within(area: Area, other: Area): Area {
  return booleanOp(ClipType.Intersection, area, other, FillRule.NonZero);
}

export function without(area: Area, other: Area): Area {
  return booleanOp(ClipType.Difference, area, other, FillRule.NonZero);
}

/** Each is an outer loop, and then its holes. */
export function islandsOf(area: Area, place: (x: number, y: number) => Corner): Loop[][] {
  const tree = new PolyTree64();
  booleanOpWithPolyTree(ClipType.Union, area, null, tree, FillRule.NonZero);
  const childrenOf = (parent: PolyPath64): PolyPath64[] =>
    Array.from({ length: parent.count }, (_, i) => parent.child(i));
  const loopOf = ({ polygon }: PolyPath64): Loop =>
    trimCollinear(polygon!).map(({ x, y }) => place(x, y));
  const outers = childrenOf(tree);
  const islands: Loop[][] = [];
  for (const outer of outers) {
    const holes = childrenOf(outer);
    for (const inner of holes.flatMap(childrenOf)) outers.push(inner);
    const loops = [outer, ...holes].map(loopOf);
    if (loops[0].length >= 3) islands.push(loops.filter((loop) => loop.length >= 3));
  }
  return islands;
}
