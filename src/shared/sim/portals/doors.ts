/** The openings that play knows of, as the documents alone tell. */
import type { Riding } from '../../document/motion/riding';
import { type Opening, PORTAL_DEPTH } from '../../document/views/faces';
import { type Exit, exitOf } from '../../views/faces';
import type { PlayedWorld } from '../worlds';

/** A portal that leads somewhere, or an opening on a wall that one only leads out of. */
export interface Door {
  readonly name: string;
  readonly opening: Opening;
  /** In metres: how far behind it its parent is hollow. */
  readonly depth: number;
  readonly to?: { readonly world: string; readonly exit: Exit };
}

function isVisibleIn({ placed }: PlayedWorld, { parent }: Riding): boolean {
  return parent === undefined || placed.some(({ id }) => id === parent);
}

/** By the world's key, in the order of its `openings`. */
export function doorsOf(worlds: ReadonlyMap<string, PlayedWorld>): Map<string, Door[]> {
  const wayFrom = (key: string, { links }: PlayedWorld, opening: Opening): Door['to'] => {
    if (opening.type !== 'portal') return undefined;
    const file = opening.world;
    const world = !file ? key : Object.hasOwn(links, file) ? links[file] : undefined;
    const there = world === undefined ? undefined : worlds.get(world);
    const exit = there && exitOf(opening, there.document);
    return exit && isVisibleIn(there, exit) ? { world: world!, exit } : undefined;
  };
  const all = [...worlds].map(([key, world]): [string, Door[]] => [
    key,
    Object.entries(world.document.openings ?? {})
      .filter(([, opening]) => !opening.hidden && isVisibleIn(world, opening))
      .map(([name, opening]) => ({
        name,
        opening,
        depth: opening.type === 'portal' ? opening.depth : PORTAL_DEPTH,
        to: wayFrom(key, world, opening),
      })),
  ]);
  const ways = all.flatMap(([, doors]) => doors.flatMap(({ to }) => to ?? []));
  const isWayOut = (key: string, { name, opening }: Door): boolean =>
    opening.parent !== undefined &&
    ways.some(({ world, exit }) => world === key && exit.name === name);
  return new Map(
    all.map(([key, doors]) => [key, doors.filter((door) => door.to ?? isWayOut(key, door))]),
  );
}
