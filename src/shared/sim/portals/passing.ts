/** Takes characters and bodies through the portals that their centres have entered in a tick. */
import { inverse, mapPoint } from '../../geometry/affine';
import { along, subtract, type Vector } from '../../geometry/vector';
import type { Body } from '../bodies/body';
import { stoppedShort } from '../bodies/dynamics';
import { Character } from '../characters/character';
import { walkOn } from '../characters/walking';
import { pointWithin } from '../colliders';
import { digOut } from '../digging';
import type { Mover } from '../mover';
import type { Realm } from '../realm';
import type { Twin } from '../snapshot';
import { type Doorway, entryAmong, isWithin, type Portal, reachAlong } from './portal';

/** In one tick. Only the fastest fall between two portals that nearly touch makes as many. */
const MOST_CROSSINGS = 16;

type Realms = ReadonlyMap<string, Realm>;

/** The rest of its way is made on the far side, against what stands there. */
function goOn(mover: Character | Body, from: Vector, realm: Realm, dt: number): void {
  if (mover instanceof Character) {
    if (!mover.ground) digOut(mover, realm.scenery, [], false);
    return walkOn(mover, realm, dt);
  }
  const rest = subtract(mover.centre, from);
  const way = stoppedShort(mover, rest, realm, from);
  if (way !== rest) mover.slide(subtract(way, rest));
}

/** An opening that only leads out is hollow for those who come through. To the rest it is still a wall. */
function keepOut(mover: Mover, from: Vector, portal: Portal): void {
  const { frame, before, half, isThere, support } = portal.mount;
  if (!isThere || portal.depth === 0 || support.body === mover) return;
  const [start, end] = [pointWithin(before, from), pointWithin(frame, mover.centre)];
  if (start[2] < 0 || end[2] >= start[2]) return;
  const least = Math.min(start[2], reachAlong(mover, frame.z));
  const met = along(start, subtract(end, start), (start[2] - least) / (start[2] - end[2]));
  if (end[2] < least && isWithin(half, met)) mover.halt(frame.z, least - end[2]);
}

function lastPortalOf(
  { whereabouts: { crossing, world } }: Mover,
  realms: Realms,
): Portal | undefined {
  const portals = crossing && realms.get(crossing.world)?.portals;
  const portal = portals?.find(({ name }) => name === crossing!.portal);
  return portal?.leadsOn && portal.exit!.world === world ? portal : undefined;
}

export function passThrough(mover: Character | Body, realms: Realms, dt: number): void {
  const { whereabouts, seenAt } = mover;
  let realm = realms.get(whereabouts.world)!;
  if (!seenAt) return;
  for (const portal of realm.portals) if (!portal.leadsOn) keepOut(mover, seenAt, portal);
  let entry = entryAmong(realm.portals, mover, [seenAt, mover.centre], true);
  for (let i = 0; entry && i < MOST_CROSSINGS; i++) {
    const { portal, local } = entry;
    const passage = portal.passageAt(local, dt);
    const from = mapPoint(passage.by, mapPoint(portal.mount.frame, local));
    realm = realms.get(passage.world)!;
    mover.pass(passage);
    mover.seenAt = from;
    goOn(mover, from, realm, dt);
    entry = entryAmong(realm.portals, mover, [from, mover.centre]);
  }
  if (!whereabouts.isEmerging) return;
  const last = lastPortalOf(mover, realms);
  whereabouts.isEmerging = last?.isStraddled(last.exit!.mount, mover, dt) ?? false;
}

/** Out of the portal that a mover last came through, even if that leads only one way. */
export function wayBackOf(mover: Mover, realms: Realms): Doorway | undefined {
  const last = lastPortalOf(mover, realms);
  const to = last && { world: mover.whereabouts.crossing!.world, by: inverse(last.by) };
  return last && { frame: last.exit!.mount.frame, half: last.mount.half, to };
}

export function twinOf(mover: Mover, realms: Realms, dt: number): Twin | undefined {
  const { isEmerging, world } = mover.whereabouts;
  if (isEmerging) return wayBackOf(mover, realms)?.to;
  const isAcross = (portal: Portal): boolean =>
    portal.isStraddled(portal.mount, mover, dt) && portal.takes(mover);
  return realms.get(world)!.portals.find(isAcross)?.doorway.to;
}
