/** What a key path says by itself, with no document. */
import type { KeyPath } from './fault';
import { FACE_RECORDS } from './views/references';

export const NAMED_KINDS = {
  creations: 'creation',
  materials: 'material',
  cameras: 'camera',
  empties: 'empty',
  spawns: 'spawn point',
  teleports: 'teleport',
  characters: 'character',
  screens: 'screen',
  openings: 'opening',
  decals: 'decal',
  shaderPanes: 'shader pane',
  layouts: 'layout',
} as const;

export function isPlacementPath(path: KeyPath): boolean {
  return path.length === 2 && path[0] === 'placements';
}

/** The records of named things that have a place and no solid. */
export const PLACE_RECORDS = ['empties', 'spawns', 'teleports', 'characters'];

export function isPlacePath(path: KeyPath): boolean {
  return path.length === 2 && PLACE_RECORDS.includes(String(path[0]));
}

/** Of a screen, an opening or a decal. */
export function isFacePath(path: KeyPath): boolean {
  return path.length === 2 && FACE_RECORDS.some((section) => section === path[0]);
}

export function isCameraPath(path: KeyPath): boolean {
  return path.length === 2 && path[0] === 'cameras';
}

/** Of a face, a camera, a shader pane or a layout, which refer to each other by name. */
export function isViewPath(path: KeyPath): boolean {
  const isUnplaced = path.length === 2 && (path[0] === 'shaderPanes' || path[0] === 'layouts');
  return isUnplaced || isFacePath(path) || isCameraPath(path);
}

/** What a creation has besides its shapes, by the key that holds it. */
export const PART_KINDS = { slots: 'slot', clips: 'clip', colliders: 'collider' } as const;

export function isPartPath(path: KeyPath): boolean {
  return path.length === 4 && path[0] === 'creations' && Object.hasOwn(PART_KINDS, path[2]);
}

export function isSlotPath(path: KeyPath): boolean {
  return isPartPath(path) && path[2] === 'slots';
}

/** Of a place, a face, a camera, a slot or a collider, which the editor draws in wires. */
export function isWiredPath(path: KeyPath): boolean {
  if (isFacePath(path) || isCameraPath(path)) return true;
  return isPlacePath(path) || (isPartPath(path) && path[2] !== 'clips');
}

/** The lists of things that have no solid, and are known by their index. */
export const FIXTURE_LISTS = ['lights', 'fogVolumes', 'paints'];

export function isFixturePath(path: KeyPath): boolean {
  return path.length === 2 && FIXTURE_LISTS.includes(String(path[0]));
}

/** Of an entry in any of the `NAMED_KINDS`. */
export function isNamedPath(path: KeyPath): boolean {
  return path.length === 2 && Object.hasOwn(NAMED_KINDS, path[0]);
}

/** In the order of a text: a container before what it holds, and an item before the next. */
export function comparePaths(a: KeyPath, b: KeyPath): number {
  const i = a.findIndex((key, depth) => key !== b[depth]);
  if (i < 0 || i >= b.length) return a.length - b.length;
  return a[i] < b[i] ? -1 : 1;
}

export function startsWith(path: KeyPath, prefix: KeyPath): boolean {
  return prefix.length <= path.length && prefix.every((key, i) => key === path[i]);
}

/** In order, each once, and none that lies within another. */
export function outermost(paths: readonly KeyPath[]): KeyPath[] {
  const kept: KeyPath[] = [];
  for (const path of paths.toSorted(comparePaths))
    if (kept.length === 0 || !startsWith(path, kept.at(-1)!)) kept.push(path);
  return kept;
}
