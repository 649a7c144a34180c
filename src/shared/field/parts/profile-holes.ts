/** Takes holes out of an outline. They may overlap each other, and cross the outline. */
import { difference, FillRule, isPositive, type Path64, union } from 'clipper2-ts';

import { log2, pow } from '../../geometry/portable';
import { LIMITS } from '../../limits';
import { Refusal } from '../../refusal';
import type { Corner, Loop } from './profile';

/** The library works on whole numbers. This many steps are finer than float32's. */
const STEPS = 2 ** 26;

type Edge = readonly [low: Corner, high: Corner];

function parts([[x, y], [endX, endY]]: Edge, [a, b]: Edge): boolean {
  const side = ([u, v]: Corner): number => (endX - x) * (v - y) - (endY - y) * (u - x);
  return side(a) * side(b) < 0;
}

/** A tangle's crossings grow with the square of its points, and each costs the library memory. */
function refuseTangle(loops: readonly Loop[]): void {
  const edges = loops
    .flatMap((loop) => loop.map((a, i) => [a, loop.at(i - 1)!] as const))
    .map(([a, b]): Edge => (a[1] < b[1] ? [a, b] : [b, a]))
    .sort((a, b) => a[0][1] - b[0][1]);
  let crossings = 0;
  edges.forEach((edge, i) => {
    for (let j = i + 1; j < edges.length && edges[j][0][1] < edge[1][1]; j++) {
      if (parts(edge, edges[j]) && parts(edges[j], edge) && ++crossings > LIMITS.points) {
        throw new Refusal(
          `a profile and its holes cross more than ${LIMITS.points} times. Put their points in order.`,
        );
      }
    }
  });
}

/** Loops that do not cross, around what is left. */
export function withHoles(outline: Loop, holes: readonly Loop[]): Loop[] {
  if (holes.length === 0) return [outline];
  const loops = [outline, ...holes];
  refuseTangle(loops);
  const reach = loops.flat(2).reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const scale = STEPS / pow(2, Math.ceil(log2(reach)));
  const [whole, ...cuts] = loops.map((loop): Path64 =>
    loop.map(([x, y]) => ({ x: Math.round(x * scale), y: Math.round(y * scale) })),
  );
  return difference(
    union([whole], FillRule.EvenOdd),
    cuts.map((cut) => (isPositive(cut) ? cut : cut.toReversed())),
    FillRule.NonZero,
  ).map((path) => path.map(({ x, y }): Corner => [x / scale, y / scale]));
}
