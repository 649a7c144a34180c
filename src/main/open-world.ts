import { dirname, resolve } from 'node:path';

import { fileNodesOf } from '../shared/assets/file-nodes';
import { type Glazed, glazed } from '../shared/document/glass-solids';
import { canonicalName } from '../shared/document/json';
import { creationsShown, type Placed, visiblePlacements } from '../shared/document/placements';
import { readWorld } from '../shared/document/read';
import type { Creation, World } from '../shared/document/schema';
import { Refusal } from '../shared/refusal';
import { quoted, suggestion } from '../shared/wording';
import type { FileOptions } from './assets/named-files';
import { readText } from './files';

/** A valid world. Each change makes a new one, in which what did not change keeps its identity. */
export interface OpenWorld {
  /** As the user gave it. */
  readonly path: string;
  /** What its files are relative to, if it was made in code and so has no file of its own. */
  readonly folder?: string;
  /** Its nodes that are made from files carry the keys of their digests. */
  readonly document: World;
  readonly placed: readonly Placed[];
}

/** @param document With its files supplied. */
export function worldOf(path: string, document: World): OpenWorld {
  return { path, document, placed: visiblePlacements(document) };
}

export async function openWorld(path: string, options: FileOptions = {}): Promise<OpenWorld> {
  let document = readWorld(path, await readText(path));
  if (Object.values(document.creations).some((creation) => fileNodesOf(creation).length > 0)) {
    const { NamedFiles } = await import('./assets/named-files');
    document = new NamedFiles(resolve(dirname(path)), options).supply(document);
  }
  return worldOf(path, document);
}

/** Looks up one of the world's named things, or refuses with the nearest name. */
export function entryNamed<T>(
  world: OpenWorld,
  kind: string,
  entries: Record<string, T> | undefined,
  name: string,
): T {
  const key = canonicalName(name);
  if (entries && Object.hasOwn(entries, key)) return entries[key];
  const nearest = suggestion(name, Object.keys(entries ?? {}));
  throw new Refusal(`${world.path}: no ${kind} is named ${quoted(name)}. ${nearest}`);
}

/** The world with this creation alone, standing once at the origin. */
export function withOnly(world: OpenWorld, creation: string): OpenWorld {
  entryNamed(world, 'creation', world.document.creations, creation);
  const document = { ...world.document, placements: [{ creation: canonicalName(creation) }] };
  return { ...world, document, placed: visiblePlacements(document) };
}

const withOtherCell = new WeakMap<Creation, Creation>();

/** The same object each time, by which a bakery knows that it has not changed. */
function atCell(creation: Creation, cell = creation.cell): Creation {
  if (cell === creation.cell) return creation;
  if (withOtherCell.get(creation)?.cell !== cell)
    withOtherCell.set(creation, { ...creation, cell });
  return withOtherCell.get(creation)!;
}

/**
 * The creations that a visible placement shows, by name. `cell` overrides their own.
 * @param shown Their names, for a caller that knows them already.
 */
export function creationsToBake(
  { document, placed }: OpenWorld,
  cell?: number,
  shown = creationsShown(placed),
): Map<string, Glazed> {
  return new Map(
    shown.map((name) => [name, glazed(atCell(document.creations[name], cell), document.materials)]),
  );
}

/** A message about a creation, with its place in front. */
export function aboutCreation({ path }: OpenWorld, name: string, message: string): string {
  return `${path}: creation ${quoted(name)}: ${message}`;
}
