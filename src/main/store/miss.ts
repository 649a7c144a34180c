/** Why the store could not give a creation whole. */
import { listed, quoted } from '../../shared/wording';

export interface Change {
  /** `new`: nothing was ever stored under its name. `lost`: it was evicted or damaged. */
  readonly part: 'new' | 'identity' | 'sampler' | 'cell' | 'settings' | 'shapes' | 'lost' | 'size';
  readonly detail: string;
}

export interface Miss {
  readonly creation: string;
  readonly changes: readonly Change[];
}

export function causesOf({ changes }: Miss): string {
  return changes.map(({ detail }) => detail).join('; ');
}

/** @param misses With the same causes. */
export function missText(...misses: Miss[]): string {
  const names = listed(misses.map(({ creation }) => quoted(creation)));
  return `store miss: creation${misses.length > 1 ? 's' : ''} ${names}: ${causesOf(misses[0])}`;
}

/** Whether it comes of anything but the user's own edits and flags. */
export function isUnexpected({ changes }: Miss): boolean {
  return changes.some(({ part }) => part === 'identity' || part === 'lost' || part === 'size');
}
