import { creationsShown, type Placed, visiblePlacements } from '../shared/document/placements';
import { readWorld } from '../shared/document/read';
import type { Creation, World } from '../shared/document/schema';
import { Refusal } from '../shared/refusal';
import { quoted, suggestion } from '../shared/wording';
import { readText } from './files';

/** A world as it was read from its file. */
export interface OpenWorld {
  /** As the user gave it. */
  readonly path: string;
  readonly document: World;
  readonly placed: readonly Placed[];
}

export async function openWorld(path: string): Promise<OpenWorld> {
  const document = readWorld(path, await readText(path));
  return { path, document, placed: visiblePlacements(document) };
}

/** Looks up one of the world's named things, or refuses with the nearest name. */
export function entryNamed<T>(
  world: OpenWorld,
  kind: string,
  entries: Record<string, T> | undefined,
  name: string,
): T {
  if (entries && Object.hasOwn(entries, name)) return entries[name];
  const nearest = suggestion(name, Object.keys(entries ?? {}));
  throw new Refusal(`${world.path}: no ${kind} is named ${quoted(name)}. ${nearest}`);
}

/** The world with this creation alone, standing once at the origin. */
export function withOnly(world: OpenWorld, creation: string): OpenWorld {
  entryNamed(world, 'creation', world.document.creations, creation);
  const document = { ...world.document, placements: [{ creation }] };
  return { ...world, document, placed: visiblePlacements(document) };
}

/** The creations that a visible placement shows, by name. `cell` overrides their own. */
export function creationsToBake(
  { document, placed }: OpenWorld,
  cell?: number,
): Map<string, Creation> {
  return new Map(
    creationsShown(placed).map((name) => {
      const creation = document.creations[name];
      return [name, { ...creation, cell: cell ?? creation.cell }];
    }),
  );
}

/** A message about a creation, with its place in front. */
export function aboutCreation({ path }: OpenWorld, name: string, message: string): string {
  return `${path}: creation ${quoted(name)}: ${message}`;
}
