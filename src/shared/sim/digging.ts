/** Brings a character or a body out of the solid in which an edit, a platform or its start has put it. */
import { grown, pointBox } from '../geometry/box';
import { add, magnitude, normalized, ORIGIN, scaled, type Vector } from '../geometry/vector';
import type { Ball, Mover } from './mover';
import { Grid } from './scenery/grid';
import type { Scenery } from './scenery/scenery';

/** It is buried if one of its spheres has less room than this share of its radius. Less deep, its contacts free it. */
const [BURIED, FREE] = [0.3, 0.97];
/** The same for one that its contacts have failed to free. */
const PINCHED = 0.9;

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
 * @param isJammed Whether it has been unable to move.
 * @returns Whether it now has room.
 */
export function digOut(
  mover: Mover,
  scenery: Scenery,
  others: readonly Mover[],
  isJammed: boolean,
): boolean {
  const { filling } = mover;
  const crowd = new Grid<Mover>();
  for (const other of others) crowd.add(other, other.bounds);
  const fits = (offset: Vector, share: number): boolean =>
    filling.every(({ centre, radius }: Ball) => {
      const [point, room] = [add(centre, offset), share * radius];
      const box = grown(pointBox(point), room);
      const near = crowd.meeting(box);
      const vicinity = scenery.around(
        box,
        near.flatMap(({ obstacles }) => obstacles),
      );
      return vicinity.touches(point, room).length === 0;
    });
  const isPinched = ({ centre, radius }: Ball): boolean =>
    scenery.around(grown(pointBox(centre), radius)).touches(centre, PINCHED * radius).length > 0;
  if (!fits(ORIGIN, BURIED) || (isJammed && filling.some(isPinched))) {
    let way: Vector | undefined;
    for (let far = filling[0].radius / 2; !way && far < FARTHEST; far *= GROWTH)
      way = WAYS.map((each) => scaled(each, far)).find((each) => fits(each, FREE));
    if (!way) return false;
    mover.nudge(way);
  }
  return true;
}
