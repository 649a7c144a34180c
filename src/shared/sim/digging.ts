/** Brings a character or a body out of the solid in which an edit, a platform or its start has put it. */
import { grown, overlaps, pointBox } from '../geometry/box';
import { add, magnitude, normalized, ORIGIN, scaled, type Vector } from '../geometry/vector';
import type { Ball, Mover } from './mover';
import type { Scenery } from './scenery/scenery';

/** It is buried if one of its spheres has less room than this share of its radius. Less deep, its contacts free it. */
const [BURIED, FREE] = [0.3, 0.97];

const GROWTH = 1.2;
/** In metres. */
const FARTHEST = 2000;

/** Upward first. A way down counts as longer, so that it does not come out under the floor. */
const WAYS = [1, 0, -1]
  .flatMap((y) => [0, 1, -1].flatMap((x) => [0, 1, -1].map((z): Vector => [x, y, z])))
  .filter((way) => magnitude(way) > 0)
  .map((way) => scaled(normalized(way), way[1] < 0 ? 1 / 16 : 1));

/**
 * @param others What it must not share a place with, besides the scenery.
 * @returns Whether it now has room.
 */
export function digOut(mover: Mover, scenery: Scenery, others: readonly Mover[]): boolean {
  const { filling } = mover;
  const boxes = others.map(({ bounds }) => bounds);
  const fits = (offset: Vector, share: number): boolean =>
    filling.every(({ centre, radius }: Ball) => {
      const [point, room] = [add(centre, offset), share * radius];
      const box = grown(pointBox(point), room);
      const near = others.filter((_, i) => overlaps(boxes[i], box));
      const vicinity = scenery.around(
        box,
        near.flatMap(({ obstacles }) => obstacles),
      );
      return vicinity.touches(point, room).length === 0;
    });
  if (!fits(ORIGIN, BURIED)) {
    let way: Vector | undefined;
    for (let far = filling[0].radius / 2; !way && far < FARTHEST; far *= GROWTH)
      way = WAYS.map((each) => scaled(each, far)).find((each) => fits(each, FREE));
    if (!way) return false;
    mover.nudge(way);
  }
  return true;
}
