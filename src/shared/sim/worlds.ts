import type { Placed } from '../document/placements';
import type { World } from '../document/schema';

/** The key of each world that one's portals lead into, by the name that it has for that file. */
export type Links = Readonly<Record<string, string>>;

/** The files that its nodes name must have been digested. */
export interface PlayedWorld {
  readonly document: World;
  readonly placed: readonly Placed[];
  readonly links: Links;
}

/** What the open world's portals lead into, and what theirs do. */
export interface Beyond {
  readonly links: Links;
  /** By key, without the open one. */
  readonly worlds: ReadonlyMap<string, PlayedWorld>;
}

export const NOTHING_BEYOND: Beyond = { links: {}, worlds: new Map() };
