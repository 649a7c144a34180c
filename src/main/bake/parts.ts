import { type Division, divisionsOf } from '../../shared/document/bake-groups';
import { freeName } from '../../shared/document/fresh-name';
import type { Creation } from '../../shared/document/schema';
import type { Bake } from './bake';

/** One solid of a creation, in the creation's frame. Blends do not cross from one to another. */
export interface Part extends Division {
  readonly creation: string;
  /** Unique in the world: the creation's name, and for a group a slash and the group's name. */
  readonly key: string;
  /** Its own messages and `bake.creation` are about `solid`. `aboutDivision` retells them. */
  readonly bake: Bake;
}

/** Every part's bake, by its key. Parts that say the same share one. */
export class Bakes extends Map<string, Bake> {
  /** The parts of each. */
  readonly creations = new Map<string, Part[]>();

  private readonly byKey: ReadonlyMap<string, Part>;

  constructor(readonly parts: readonly Part[] = []) {
    super(parts.map(({ key, bake }) => [key, bake]));
    this.byKey = new Map(parts.map((part) => [part.key, part]));
    for (const part of parts)
      if (!this.creations.get(part.creation)?.push(part)) this.creations.set(part.creation, [part]);
  }

  partAt(key: string): Part | undefined {
    return this.byKey.get(key);
  }

  /** Those of some creations alone. */
  only(creations: Iterable<string>): Bakes {
    return new Bakes([...creations].flatMap((creation) => partsOf(this, creation)));
  }
}

/** The main solid comes first, if there is one. */
export function partsOf(bakes: Bakes, creation: string): readonly Part[] {
  return bakes.creations.get(creation) ?? [];
}

/** @param cell Overrides each group's own. */
export function partsToBake(
  creations: ReadonlyMap<string, Creation>,
  cell: number | undefined,
): Omit<Part, 'bake'>[] {
  const keys = new Set(creations.keys());
  return [...creations].flatMap(([creation, whole]) =>
    divisionsOf(whole).map((division) => {
      const { group, solid } = division;
      if (group === undefined) return { ...division, creation, key: creation };
      const key = freeName(`${creation}/${group}`, keys);
      return { ...division, creation, key, solid: { ...solid, cell: cell ?? solid.cell } };
    }),
  );
}
