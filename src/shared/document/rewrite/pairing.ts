/** Decides which text each entry of a changed container is written over. */
import { isList } from '../json';
import type { Member } from './layout';
import type { SourceMap } from './source';

export interface Entry {
  /** In an object. */
  readonly key: string | undefined;
  readonly value: unknown;
  /** Missing for a new entry. It may belong to another container. */
  readonly member: Member | undefined;
}

export function isAmong(members: readonly Member[], member: Member | undefined): member is Member {
  return member !== undefined && members[member.index] === member;
}

export function entriesOf(container: object, members: readonly Member[], map: SourceMap): Entry[] {
  return isList(container) ? pairItems(container, members, map) : pairKeys(container, members, map);
}

/** An item that has no text of its own takes that of the item that it replaces. */
function pairItems(items: readonly unknown[], members: readonly Member[], map: SourceMap): Entry[] {
  const own = items.map((item) => map.memberOf(item));
  const taken = new Set(own);
  let next = 0;
  return items.map((value, i) => {
    const vacant = members.at(next);
    const replaces = vacant && !taken.has(vacant) && vacant.value.type !== 'object';
    const member = own[i] ?? (replaces ? vacant : undefined);
    taken.add(member);
    if (isAmong(members, member)) next = member.index + 1;
    return { key: undefined, value, member };
  });
}

function pairKeys(object: object, members: readonly Member[], map: SourceMap): Entry[] {
  const byKey = new Map(members.map((member) => [member.key, member]));
  const pairs = Object.entries(object);
  const renamed = pairs
    .map(([, value]) => map.memberOf(value))
    .map((member) => (isAmong(members, member) ? member : undefined));
  const taken = new Set(renamed);
  const entries = pairs.map(([key, value], i): Entry => {
    const namesake = byKey.get(key);
    return { key, value, member: renamed[i] ?? (taken.has(namesake) ? undefined : namesake) };
  });
  return inTextOrder(entries);
}

/** An object lists keys such as "2" first, wherever the text has them. They stay where they were. */
function inTextOrder(entries: Entry[]): Entry[] {
  const isNumeral = ({ key }: Entry): boolean =>
    /^(0|[1-9]\d*)$/.test(key!) && Number(key) < 2 ** 32 - 1;
  if (!entries.some(isNumeral)) return entries;
  let highest = -1;
  const ranked = entries.map((entry) => {
    if (isNumeral(entry)) return { entry, rank: entry.member?.index ?? Number.MAX_VALUE };
    highest = Math.max(highest, entry.member?.index ?? -1);
    return { entry, rank: highest };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ entry }) => entry);
}
