/** Reads a valid document as it is written, which is how a page's mirror has it. */
import type { Op, Selection } from '../protocol/edits';
import type { KeyPath } from './fault';
import { childOf, type JsonObject, sameJson, valueAt } from './json';
import { isRiderPath } from './motion/references';
import { isFacePath, isPlacementPath, isPlacePath } from './paths';
import { type Identified, implicitPlacements } from './placements';
import { nodeAddressOf, pathOfNode } from './selection';

const completed = new WeakMap<JsonObject, JsonObject>();

/** The document with its implicit placements in it. Ops may name those by index too. */
export function withPlacements(document: JsonObject): JsonObject {
  if (document.placements) return document;
  if (!completed.has(document)) {
    const placements = implicitPlacements(document.creations as object);
    completed.set(document, { ...document, placements });
  }
  return completed.get(document)!;
}

export function placementsIn(document: JsonObject): readonly Identified[] {
  return withPlacements(document).placements as readonly Identified[];
}

/** Most edits move no placement in the list, so the last index is tried before another is made. */
let indexed = { placements: undefined as unknown, places: new Map<number, number>() };

export function placementPathOf(document: JsonObject, id: number): KeyPath | undefined {
  const placements = placementsIn(document);
  if (placements[indexed.places.get(id) ?? -1]?.id !== id && indexed.placements !== placements)
    indexed = { placements, places: new Map(placements.map((entry, i) => [entry.id, i])) };
  const index = indexed.places.get(id);
  return index === undefined ? undefined : ['placements', index];
}

export function entryAt(document: JsonObject, path: KeyPath): JsonObject | undefined {
  return valueAt(withPlacements(document), path) as JsonObject | undefined;
}

export function selectedPaths(document: JsonObject, { placements, nodes }: Selection): KeyPath[] {
  return [...placements.map((id) => placementPathOf(document, id)!), ...nodes.map(pathOfNode)];
}

/** The parent of a placement, a place, a face, a lamp, a paint or a fog volume, or the group around a node. */
export function parentPathOf(document: JsonObject, path: KeyPath): KeyPath | undefined {
  if (!isPlacementPath(path) && !isPlacePath(path) && !isFacePath(path) && !isRiderPath(path))
    return nodeAddressOf(path.slice(0, -2)) && path.slice(0, -2);
  const parent = entryAt(document, path)?.parent as number | undefined;
  return parent === undefined ? undefined : placementPathOf(document, parent);
}

/** The path itself, and then each parent's. */
export function lineageOf(document: JsonObject, path: KeyPath): KeyPath[] {
  const parent = parentPathOf(document, path);
  return parent ? [path, ...lineageOf(document, parent)] : [path];
}

function hasFlag(document: JsonObject, path: KeyPath, flag: string): boolean {
  return lineageOf(document, path).some((each) => childOf(entryAt(document, each), flag) === true);
}

/** Itself, or through a parent. */
export function isLocked(document: JsonObject, path: KeyPath): boolean {
  return hasFlag(document, path, 'locked');
}

/** Itself, or through a parent. */
export function isHidden(document: JsonObject, path: KeyPath): boolean {
  return hasFlag(document, path, 'hidden');
}

/** Those that have none of the others among their parents, in the same order. */
export function withoutDescendants(document: JsonObject, paths: readonly KeyPath[]): KeyPath[] {
  const entries = new Set(paths.map((path) => entryAt(document, path)));
  const isBelowAnother = (path: KeyPath): boolean =>
    lineageOf(document, path).some((each, i) => i > 0 && entries.has(entryAt(document, each)));
  return paths.filter((path) => !isBelowAnother(path));
}

/** The ops that give the object at a path these keys. One that is `undefined` is taken out. */
export function keyOps(path: KeyPath, entry: unknown, keys: JsonObject): Op[] {
  return Object.entries(keys)
    .filter(([key, value]) => !sameJson(childOf(entry, key), value))
    .map(([key, value]) =>
      value === undefined
        ? { op: 'remove', path: [...path, key] }
        : { op: 'set', path: [...path, key], value },
    );
}
