/** The order of one tick: characters steer, bodies move, platforms arrive, and characters walk. */
import { grown } from '../geometry/box';
import { magnitude } from '../geometry/vector';
import { Body } from './bodies/body';
import { moveBodies, sweepOf } from './bodies/dynamics';
import type { Character } from './characters/character';
import { animate } from './characters/figure';
import { intentOnRoute } from './characters/route';
import { type Intent, intentOf, steer } from './characters/steering';
import { reachOf, walk } from './characters/walking';
import { raised } from './directions';
import type { Inputs } from './input';
import type { Laws, Mover } from './mover';
import type { Realm } from './realm';
import type { Roster } from './roster';
import { Grid } from './scenery/grid';

export function intentsOf(
  { players, extras }: Roster,
  inputs: Inputs,
  dt: number,
): Map<Character, Intent> {
  const intents = new Map<Character, Intent>();
  players.forEach((player, seat) => player && intents.set(player, intentOf(player, inputs[seat])));
  for (const { character, entry } of extras)
    intents.set(character, intentOnRoute(character, entry.route ?? [], dt));
  return intents;
}

/** Those who are in one world, whichever names them. */
export interface Company {
  readonly intents: ReadonlyMap<Character, Intent>;
  readonly bodies: readonly Body[];
}

/** @param time At the end of the tick, in seconds. */
export function runTick(
  realm: Realm,
  { intents, bodies }: Company,
  laws: Laws,
  time: number,
): void {
  const { scenery, portals } = realm;
  const characters = [...intents.keys()];
  const crowd = new Grid<Mover>();
  scenery.platforms.lookAhead(time);
  for (const [character, intent] of intents) {
    steer(character, intent, laws);
    crowd.add(character, character.boundsWithin(reachOf(character, laws.dt)));
  }
  for (const body of bodies) crowd.add(body, grown(body.bounds, sweepOf(body, laws)));
  const neighbours = characters.map((character) => {
    const box = character.boundsWithin(reachOf(character, laws.dt));
    return crowd.meeting({ min: raised(box.min, -character.build.step), max: box.max });
  });
  characters.forEach(({ velocity }, i) => {
    if (magnitude(velocity) > 0)
      for (const other of neighbours[i]) if (other instanceof Body) other.wake();
  });

  moveBodies(bodies, characters, { scenery, portals, crowd, laws });
  realm.advance();
  characters.forEach((character, i) => {
    walk(character, realm, neighbours[i], laws);
    animate(character, intents.get(character)!, laws.dt);
  });
}
