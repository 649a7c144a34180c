/** Finds the ops between two values that share no identity, as after reading a text again. */
import type { Op } from '../protocol/edits';
import type { KeyPath } from './fault';
import { childOf, isContainer, isList, type JsonObject, sameJson } from './json';
import { isObject } from './schema-parts';

/** Each shifts the rest of its list, so past this many it is faster to replace the list. */
const MOST_SPLICES = 2000;

/** They lead from `before` to `after`, and leave alone what is the same in both. */
export function diff(before: unknown, after: unknown, path: KeyPath = []): Op[] {
  if (sameJson(before, after)) return [];
  if (isObject(before) && isObject(after)) return diffObjects(before, after, path);
  const ops = isList(before) && isList(after) ? diffLists(before, after, path) : undefined;
  return ops ?? [{ op: 'set', path, value: after }];
}

function diffObjects(before: JsonObject, after: JsonObject, path: KeyPath): Op[] {
  const places = new Map(Object.keys(before).map((key, i) => [key, i]));
  let last = -1;
  const inOrder = new Set(
    Object.keys(after).filter((key) => {
      const place = places.get(key) ?? -1;
      if (place <= last) return false;
      last = place;
      return true;
    }),
  );
  return [
    ...[...places.keys()]
      .filter((key) => !inOrder.has(key))
      .map((key): Op => ({ op: 'remove', path: [...path, key] })),
    ...Object.entries(after).flatMap(([key, value], at): Op[] =>
      inOrder.has(key)
        ? diff(before[key], value, [...path, key])
        : [{ op: 'insert', path: [...path, key], value, at }],
    ),
  ];
}

/** An item with an id is the same item however it changes; any other, while it says the same. */
function markOf(item: unknown): string {
  return JSON.stringify(childOf(item, 'id') ?? item);
}

/** Gives how far ahead of an index a mark next occurs. The index may only rise. */
function lookahead(marks: readonly string[]): (mark: string, from: number) => number {
  const places = new Map<string, number[]>();
  for (let i = marks.length - 1; i >= 0; i--) {
    if (!places.get(marks[i])?.push(i)) places.set(marks[i], [i]);
  }
  return (mark, from) => {
    const ahead = places.get(mark) ?? [];
    while (ahead.length > 0 && ahead.at(-1)! < from) ahead.pop();
    return (ahead.at(-1) ?? Infinity) - from;
  };
}

/** Gives nothing where the list is better replaced whole. */
function diffLists(
  before: readonly unknown[],
  after: readonly unknown[],
  path: KeyPath,
): Op[] | undefined {
  if (!before.some(isContainer) && !after.some(isContainer)) return undefined;
  const [old, fresh] = [before.map(markOf), after.map(markOf)];
  const [inOld, inFresh] = [lookahead(old), lookahead(fresh)];
  const ops: Op[] = [];
  let splices = 0;
  for (let i = 0, j = 0; i < old.length || j < fresh.length;) {
    const at = [...path, j];
    const insertions = j === fresh.length ? Infinity : i === old.length ? 0 : inFresh(old[i], j);
    const removals = i === old.length ? Infinity : j === fresh.length ? 0 : inOld(fresh[j], i);
    if (insertions === removals && (insertions === 0 || insertions === Infinity)) {
      for (const op of diff(before[i++], after[j++], at)) ops.push(op);
    } else if (++splices > MOST_SPLICES) {
      return undefined;
    } else if (insertions < removals) {
      ops.push({ op: 'insert', path: at, value: after[j++] });
    } else {
      ops.push({ op: 'remove', path: at });
      i++;
    }
  }
  return ops;
}
