/** The ops that copy things, and the fresh names that copies need. */
import type { KeyPath } from '../../shared/document/fault';
import { freshName } from '../../shared/document/fresh-name';
import { isList, type JsonObject, sameJson } from '../../shared/document/json';
import { isRigPath, ridersOf } from '../../shared/document/motion/references';
import { isNamedPath, isPlacementPath, isViewPath, outermost } from '../../shared/document/paths';
import { eachNode, nodeAddressOf } from '../../shared/document/selection';
import { newIds } from '../../shared/document/transaction';
import { viewCopies } from '../../shared/document/views/copies';
import { facesOn } from '../../shared/document/views/standing';
import type { Op } from '../../shared/protocol/edits';
import type { Targets } from './targets';

/** Ops, and the paths of what they make, once all of them are applied. */
export interface Plan {
  readonly ops: readonly Op[];
  readonly made: readonly KeyPath[];
}

function withFreshIds(node: JsonObject, taken: Set<unknown>): JsonObject {
  const { id, shapes } = node as { id?: string; shapes?: JsonObject[] };
  return {
    ...node,
    id: id === undefined ? undefined : freshName(id, taken),
    shapes: shapes?.map((inner) => withFreshIds(inner, taken)),
  };
}

/** Copies go at the end, with their children and with the lamps, paints and fog that ride them. */
function placementCopies(
  targets: Targets,
  paths: readonly KeyPath[],
): Plan & { ids: Map<number, number> } {
  const { placements } = targets.edited;
  const chosen = new Set(paths.map((path) => targets.placementId(path)));
  const nextId = newIds(placements.entries);
  const ids = new Map([...placements.withDescendants(chosen)].map((id) => [id, nextId()]));
  const ops = [...ids].map(([original, id], i): Op => {
    const entry = targets.at(targets.placementPath(original)) as { parent?: number };
    const value = { ...entry, id, parent: ids.get(entry.parent!) ?? entry.parent };
    return { op: 'insert', path: ['placements', placements.entries.length + i], value };
  });
  const counts = new Map<unknown, number>();
  for (const path of ridersOf(targets.written, ids)) {
    const entry = targets.at(path) as { parent: number };
    const end = counts.get(path[0]) ?? (targets.at([path[0]]) as unknown[]).length;
    counts.set(path[0], end + 1);
    ops.push({
      op: 'insert',
      path: [path[0], end],
      value: { ...entry, parent: ids.get(entry.parent) },
    });
  }
  return { ops, ids, made: ops.slice(0, chosen.size).map(({ path }) => path) };
}

/** Each copy follows its original. The paths are in order, and none is within another. */
function copiesInPlace(targets: Targets, paths: readonly KeyPath[]): Plan {
  const nodeIds = new Set<unknown>();
  for (const creation of Object.values(targets.written.creations as JsonObject))
    eachNode(creation, [], ({ id }) => nodeIds.add(id));
  const names = new Map<unknown, Set<unknown>>();
  /** By a list's path as JSON: how many copies it has taken, all before what is still to come. */
  const shifts = new Map<string, number>();
  const shiftOf = (list: KeyPath): number => shifts.get(JSON.stringify(list)) ?? 0;

  const ops = paths.map((path): Op => {
    const [owner, original] = [path.slice(0, -1), targets.at(path)];
    if (isNamedPath(path) || isRigPath(path)) {
      const record = targets.at(owner) as object;
      const taken = names.get(record) ?? new Set(Object.keys(record));
      names.set(record, taken);
      return {
        op: 'insert',
        path: [...owner, freshName(String(path.at(-1)), taken)],
        value: original,
      };
    }
    if (!isList(targets.at(owner))) targets.refuse('there can be only one of this', path);
    shifts.set(JSON.stringify(owner), shiftOf(owner) + 1);
    return {
      op: 'insert',
      path: path.map((key, i) => (typeof key === 'number' ? key + shiftOf(path.slice(0, i)) : key)),
      value: nodeAddressOf(path) ? withFreshIds(original as JsonObject, nodeIds) : original,
    };
  });
  return { ops, made: ops.map(({ path }) => path) };
}

export function duplication(targets: Targets, paths: readonly KeyPath[]): Plan {
  const chosen = outermost(paths);
  const [placements, others] = [
    chosen.filter(isPlacementPath),
    chosen.filter((path) => !isPlacementPath(path) && !isViewPath(path)),
  ];
  const family = placementCopies(targets, placements);
  const [{ written }, { ids }, own] = [targets, family, chosen.filter(isViewPath)];
  const carried = facesOn(written, ids).filter((face) => !own.some((path) => sameJson(path, face)));
  const views = viewCopies([...own, ...carried], {
    from: written,
    into: written,
    isOwn: true,
    ids,
  });
  // Placements first: a copied creation must not be among the implicit ones that they write out.
  const plans = [
    family,
    { ...views, made: views.made.slice(0, own.length) },
    ...(others.length > 0 ? [copiesInPlace(targets, others)] : []),
  ];
  return { ops: plans.flatMap(({ ops }) => ops), made: plans.flatMap(({ made }) => made) };
}

/**
 * Gives each placement a copy of its creation, so that edits of the one no longer change the other.
 * Of several, a creation's last placement keeps it, so that it is not left unplaced.
 */
export function parting(
  targets: Targets,
  placements: readonly KeyPath[],
  wanted: string | undefined,
): Plan {
  const taken = new Set(Object.keys(targets.written.creations as object));
  const sharing = new Map<unknown, number>();
  for (const { creation } of targets.edited.placements.entries)
    sharing.set(creation, (sharing.get(creation) ?? 0) + 1);
  const copies = placements.flatMap((placement) => {
    const { creation } = targets.at(placement) as { creation: string };
    const count = sharing.get(creation)!;
    if (count === 1 && placements.length > 1) return [];
    sharing.set(creation, count - 1);
    const path = ['creations', wanted ?? freshName(creation, taken)];
    return { placement, path, value: targets.at(['creations', creation]) };
  });
  if (copies.length === 0) targets.refuse('no other placement shares their creations');
  return {
    ops: copies.flatMap(({ placement, path, value }): Op[] => [
      { op: 'set', path: [...placement, 'creation'], value: path[1] },
      { op: 'insert', path, value },
    ]),
    made: copies.map(({ path }) => path),
  };
}
