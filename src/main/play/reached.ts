/** The worlds that play reaches: the open one, and all that portals lead into from there. */
import type { JsonObject } from '../../shared/document/json';
import type { World } from '../../shared/document/schema';
import type { Version } from '../../shared/sim/recording/recorder';
import type { PlayedWorld } from '../../shared/sim/worlds';
import { HOME } from '../../shared/views/faces';
import { filesDigested } from '../assets/digestion';
import type { Host } from '../host';

export interface ReachedWorld extends PlayedWorld {
  readonly host: Host;
  readonly written: JsonObject;
}

/** By key, the open world first. */
export type Reached = ReadonlyMap<string, ReachedWorld>;

function filesBeyond({ openings = {} }: World): string[] {
  return Object.values(openings).flatMap((each) =>
    each.type === 'portal' && !each.hidden && each.world ? each.world : [],
  );
}

/** As they are now. One that cannot be opened is left out, and `FarWorlds` names it. */
export function reachedFrom(home: Host): Reached {
  const reached = new Map<string, ReachedWorld>();
  const keys = new Set([HOME]);
  for (const key of keys) {
    const host = home.far.hostOf(key)!;
    const { document, placed } = host.world;
    const files = filesBeyond(document);
    const known = files.length > 0 ? Object.entries(home.far.linksOf(host)) : [];
    const links = Object.fromEntries(known.filter(([file]) => files.includes(file)));
    reached.set(key, { host, document, placed, links, written: host.edited.written });
    for (const next of Object.values(links)) keys.add(next);
  }
  return reached;
}

/** Once they have been opened, and their files digested. */
export async function readyFrom(home: Host): Promise<Reached> {
  if (filesBeyond(home.world.document).length > 0) await home.far.opened();
  const reached = reachedFrom(home);
  await Promise.all([...reached.values()].map(({ document }) => filesDigested(document)));
  return reached;
}

export function causesOf(reached: Reached): unknown[] {
  return [...reached].flatMap(([key, { document, links }]) => [
    key,
    document,
    JSON.stringify(links),
  ]);
}

export function versionOf(reached: Reached): Version {
  const { written, document, placed, links } = reached.get(HOME)!;
  const worlds = new Map([...reached].filter(([key]) => key !== HOME));
  return { written, document, placed, beyond: { links, worlds } };
}
