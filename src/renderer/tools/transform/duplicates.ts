/** The copies that Alt and a drag make. They are part of the gesture's one undo step. */
import type { KeyPath } from '../../../shared/document/fault';
import { freshName } from '../../../shared/document/fresh-name';
import type { JsonObject } from '../../../shared/document/json';
import { comparePaths, isPlacementPath, isViewPath } from '../../../shared/document/paths';
import { eachNode } from '../../../shared/document/selection';
import { newIds } from '../../../shared/document/transaction';
import { viewCopies } from '../../../shared/document/views/copies';
import { facesOn } from '../../../shared/document/views/standing';
import { entryAt, lineageOf, placementsIn } from '../../../shared/document/written';
import type { Op } from '../../../shared/protocol/edits';
import type { Thing } from '../scene/entered';

export interface Duplicates {
  readonly ops: readonly Op[];
  /** Once the ops are applied. */
  readonly things: readonly Thing[];
}

function placementDuplicates(document: JsonObject, things: readonly Thing[]): Duplicates {
  const placements = placementsIn(document);
  const roots = new Set(things.map(({ entry }) => entry));
  const children = placements.filter(
    (entry, i) =>
      entry.parent !== undefined &&
      lineageOf(document, ['placements', i]).some(
        (path, depth) => depth > 0 && roots.has(entryAt(document, path)!),
      ),
  );
  const family = [...roots, ...children];
  const nextId = newIds(placements);
  const ids = new Map(family.map(({ id }) => [id, nextId()]));
  const ops = family.map((entry, i) => ({
    op: 'insert' as const,
    path: ['placements', placements.length + i],
    value: { ...entry, id: ids.get(entry.id), parent: ids.get(entry.parent) ?? entry.parent },
  }));
  const faces = viewCopies(facesOn(document, ids), {
    from: document,
    into: document,
    isOwn: true,
    ids,
  });
  return {
    ops: [...ops, ...faces.ops],
    things: things.map(({ outer }, i) => ({ outer, path: ops[i].path, entry: ops[i].value })),
  };
}

/** Each follows its original, and so keeps its place in the fold. */
function nodeDuplicates(document: JsonObject, originals: readonly Thing[]): Duplicates {
  const taken = new Set<unknown>();
  for (const name of new Set(originals.map(({ path }) => path[1])))
    eachNode(entryAt(document, ['creations', name]), [], ({ id }) => taken.add(id));
  const withFreshIds = (node: JsonObject): JsonObject => ({
    ...node,
    id: typeof node.id === 'string' ? freshName(node.id, taken) : undefined,
    shapes: (node.shapes as JsonObject[] | undefined)?.map(withFreshIds),
  });
  const inserted = new Map<string, number>();
  const shiftOf = (list: KeyPath): number => inserted.get(JSON.stringify(list)) ?? 0;
  const things = originals
    .toSorted((a, b) => comparePaths(a.path, b.path))
    .map(({ path, entry, outer }) => {
      inserted.set(JSON.stringify(path.slice(0, -1)), shiftOf(path.slice(0, -1)) + 1);
      const shifted = path.map((key, i) =>
        typeof key === 'number' ? key + shiftOf(path.slice(0, i)) : key,
      );
      return { path: shifted, entry: withFreshIds(entry), outer };
    });
  return { ops: things.map(({ path, entry }) => ({ op: 'insert', path, value: entry })), things };
}

/** None of the things may lie within another. */
export function duplicatesOf(document: JsonObject, things: readonly Thing[]): Duplicates {
  if (isViewPath(things[0].path)) {
    const paths = things.map(({ path }) => path);
    const { ops, made } = viewCopies(paths, { from: document, into: document, isOwn: true });
    return { ops, things: things.map((thing, i) => ({ ...thing, path: made[i] })) };
  }
  return isPlacementPath(things[0].path)
    ? placementDuplicates(document, things)
    : nodeDuplicates(document, things);
}
