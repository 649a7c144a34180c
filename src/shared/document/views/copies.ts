/** Copies of cameras, faces, shader panes and layouts. What named another of them names its copy. */
import type { Op } from '../../protocol/edits';
import type { KeyPath } from '../fault';
import { freeName } from '../fresh-name';
import { childOf, type JsonObject } from '../json';
import { startsWith } from '../paths';
import { entryAt, placementPathOf } from '../written';
import { viewReferencesTo } from './references';
import { keysUnder } from './standing';

export interface Copying {
  readonly from: JsonObject;
  readonly into: JsonObject;
  /** Whether those are versions of one world, so that names and ids mean the same in both. */
  readonly isOwn: boolean;
  /** The new one of each placement that is copied with them. */
  readonly ids?: ReadonlyMap<unknown, number>;
}

/** With the cameras and shader panes that they show, which the other world lacks. */
function withShown(paths: readonly KeyPath[], { from, into }: Copying): KeyPath[] {
  const isAmong = (key: KeyPath): boolean => paths.some((path) => startsWith(key, path));
  const more = ['cameras', 'shaderPanes']
    .flatMap((section) => Object.keys(from[section] ?? {}).map((name) => [section, name]))
    .filter((path) => !isAmong(path) && !entryAt(into, path))
    .filter((path) => viewReferencesTo(from, path).some(isAmong));
  return more.length === 0
    ? [...paths]
    : withShown([...paths, ...more], { from, into, isOwn: false });
}

/** With the placement that it hangs from or follows, as the other world has that. */
function carried(path: KeyPath, { from, into, isOwn, ids }: Copying): JsonObject {
  const entry = entryAt(from, path)!;
  const idOf = (id: unknown): number | undefined =>
    ids?.get(id) ?? (isOwn && placementPathOf(into, id as number) ? (id as number) : undefined);
  const followed = childOf(entry.move, 'placement');
  if (followed !== undefined)
    return { ...entry, move: { ...(entry.move as object), placement: idOf(followed) } };
  if (entry.parent === undefined) return entry;
  const parent = idOf(entry.parent);
  return { ...entry, ...(parent === undefined ? keysUnder(from, path, parent) : { parent }) };
}

/** The copies are in the order of their originals. */
export function viewCopies(
  chosen: readonly KeyPath[],
  copying: Copying,
): { ops: Op[]; made: KeyPath[] } {
  const { from, into, isOwn } = copying;
  const paths = isOwn ? chosen : withShown(chosen, copying);
  const taken = new Map(
    paths.map(([key]) => [key, new Set<unknown>(Object.keys(into[key] ?? {}))]),
  );
  const made = paths.map(([key, name]) => [key, freeName(String(name), taken.get(key)!)]);
  const sections = [...taken.keys()].filter((key) => !into[key]);
  const renamings = paths.flatMap((named, i) =>
    viewReferencesTo(from, named).flatMap((key): Op | [] => {
      const owner = paths.findIndex((path) => startsWith(key, path));
      if (owner < 0) return [];
      return { op: 'set', path: [...made[owner], ...key.slice(2)], value: made[i][1] };
    }),
  );
  return {
    ops: [
      ...sections.map((key): Op => ({ op: 'set', path: [key], value: {} })),
      ...paths.map((path, i): Op => ({
        op: 'insert',
        path: made[i],
        value: carried(path, copying),
      })),
      ...renamings,
    ],
    made: made.slice(0, chosen.length),
  };
}
