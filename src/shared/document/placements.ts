import { type Affine, affineOf, compose } from '../geometry/affine';
import type { Placement, World } from './schema';

export type Identified = Placement & { readonly id: number };

export interface Placed {
  readonly id: number;
  readonly entry: Placement;
  /** From the creation's frame to the world's, through all of its parents. */
  readonly toWorld: Affine;
}

/** Hands out the ids from 1 that none of these has, the lowest first. */
export function freeIds(entries: readonly { readonly id?: unknown }[]): () => number {
  const taken = new Set(entries.map((entry) => entry.id));
  let free = 0;
  return () => {
    do free++;
    while (taken.has(free));
    return free;
  };
}

/** What a world without a `placements` key has. */
export function implicitPlacements(creations: object): Identified[] {
  return Object.keys(creations).map((creation, i) => ({ id: i + 1, creation }));
}

/** The world's placements with an id each. One that had none takes the lowest free id from 1. */
export function placementsOf({ placements: entries, creations }: World): Identified[] {
  if (!entries) return implicitPlacements(creations);
  const nextFree = freeIds(entries);
  return entries.map((entry) => ({ id: entry.id ?? nextFree(), ...entry }));
}

/** Those that are not hidden, themselves or through a parent, in the document's order. */
export function visiblePlacements(world: World): Placed[] {
  const entries = placementsOf(world);
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const parents = new Map<number, Affine | undefined>();

  function frameOf(entry: Placement): Affine | undefined {
    if (entry.hidden) return undefined;
    if (entry.parent === undefined) return affineOf(entry);
    if (!parents.has(entry.parent)) parents.set(entry.parent, frameOf(byId.get(entry.parent)!));
    const outer = parents.get(entry.parent);
    return outer && compose(outer, affineOf(entry));
  }

  return entries.flatMap((entry) => {
    const toWorld = frameOf(entry);
    return toWorld ? [{ id: entry.id, entry, toWorld }] : [];
  });
}

/** The names of the creations that these placements show, each once. */
export function creationsShown(placed: readonly Placed[]): string[] {
  return [...new Set(placed.map(({ entry }) => entry.creation))];
}
