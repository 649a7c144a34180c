import type { Bake } from './bake';

/** One solid of a creation, in the creation's frame. Blends do not cross from one to another. */
export interface Part {
  /** Missing for the creation's main solid. */
  readonly group: string | undefined;
  readonly bake: Bake;
}

/** @param bakes As the bakery has them. */
export function partsOf(bakes: ReadonlyMap<string, Bake>, creation: string): Part[] {
  const bake = bakes.get(creation);
  return bake ? [{ group: undefined, bake }] : [];
}
