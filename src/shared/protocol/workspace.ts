/** What belongs to the user and to no one world: places to start from, the quality, and the panels' layout. */
import type { Quality } from './features';

export const TEMPLATES = ['prop', 'level', 'print', 'playground'] as const;
export type Template = (typeof TEMPLATES)[number];

export interface Beginnings {
  /** Paths, the latest first. Files that have gone are left out. */
  readonly recent: readonly string[];
  readonly samples: readonly string[];
  /** Whether an editor stopped with unsaved work in an untitled world. Any new world offers it. */
  readonly untitledWork: boolean;
  /** Whether Kiln was started without a world, and nothing has been done since. */
  readonly isFresh: boolean;
}

/** A page's address changes from run to run, so the host remembers for it. */
export interface WorkspaceApi {
  beginnings(): Promise<Beginnings>;
  quality(): Promise<Quality | 'auto'>;
  rememberQuality(quality: Quality | 'auto'): Promise<void>;
  layout(): Promise<unknown>;
  rememberLayout(layout: unknown): Promise<void>;
}
