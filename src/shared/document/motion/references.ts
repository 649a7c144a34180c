/** Finds what refers to a slot, a clip or a carrier, so that it can follow a rename, a copy or a deletion. */
import type { KeyPath } from '../fault';
import { type JsonObject, valueAt } from '../json';
import { eachNode } from '../selection';
import { FACE_RECORDS } from '../views/references';
import { type Riding, RIDING_LISTS } from './riding';

export interface Uses {
  /** Where its name is a value. */
  readonly values: readonly KeyPath[];
  /** Where it is a key: a slot's tracks. */
  readonly keys: readonly KeyPath[];
}

/** Of a slot or a clip. */
export function isRigPath(path: KeyPath): boolean {
  return (
    path.length === 4 && path[0] === 'creations' && ['slots', 'clips'].includes(String(path[2]))
  );
}

/** Of a lamp, a paint or a fog volume. */
export function isRiderPath(path: KeyPath): boolean {
  return path.length === 2 && RIDING_LISTS.some((list) => list === path[0]);
}

function pathsIn(
  world: JsonObject,
  list: string,
  isChosen: (entry: JsonObject) => boolean,
): KeyPath[] {
  return ((world[list] ?? []) as JsonObject[]).flatMap((entry, i) =>
    isChosen(entry) ? [[list, i]] : [],
  );
}

/** The lamps, paints and fog volumes whose parent is one of these. */
export function ridersOf(world: JsonObject, parents: { has(id: number): boolean }): KeyPath[] {
  const rides = ({ parent }: Riding): boolean => parent !== undefined && parents.has(parent);
  return RIDING_LISTS.flatMap((list) => pathsIn(world, list, rides));
}

/** @param world With its placements written out. */
export function usesOf(world: JsonObject, [, creation, section, name]: KeyPath): Uses {
  const root = ['creations', creation];
  const copies = pathsIn(world, 'placements', (entry) => entry.creation === creation);
  const naming = (paths: readonly KeyPath[]): KeyPath[] =>
    paths.filter((path) => valueAt(world, path) === name);
  if (section === 'clips')
    return { values: naming(copies.map((path) => [...path, 'motion', 'clip'])), keys: [] };

  const ids = new Set(copies.map((path) => valueAt(world, [...path, 'id'])));
  const riders = [
    ...pathsIn(world, 'placements', ({ parent }) => ids.has(parent)),
    ...ridersOf(world, ids),
    ...FACE_RECORDS.flatMap((key) =>
      Object.entries((world[key] ?? {}) as Record<string, Riding>).flatMap(([face, { parent }]) =>
        ids.has(parent) ? [[key, face]] : [],
      ),
    ),
  ];
  eachNode(valueAt(world, root), root, (_, path) => riders.push(path));
  const colliders = valueAt(world, [...root, 'colliders']) as unknown[] | undefined;
  colliders?.forEach((_, i) => riders.push([...root, 'colliders', i]));
  const each = (key: string, ...rest: KeyPath): KeyPath[] =>
    Object.keys(valueAt(world, [...root, key]) ?? {}).map((entry) => [
      ...root,
      key,
      entry,
      ...rest,
    ]);
  return {
    values: naming([...riders.map((path) => [...path, 'slot']), ...each('slots', 'parent')]),
    keys: each('clips', 'tracks', name).filter((path) => valueAt(world, path) !== undefined),
  };
}
