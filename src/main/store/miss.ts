/** Why the store could not give a creation whole. */
import { quoted } from '../../shared/wording';

export interface Change {
  /** `new`: nothing was ever stored under its name. `lost`: it was evicted or damaged. */
  readonly part: 'new' | 'identity' | 'sampler' | 'cell' | 'settings' | 'shapes' | 'lost' | 'size';
  readonly detail: string;
}

export interface Miss {
  readonly creation: string;
  readonly changes: readonly Change[];
}

export function missText({ creation, changes }: Miss): string {
  return `store miss: creation ${quoted(creation)}: ${changes.map(({ detail }) => detail).join('; ')}`;
}

/** Whether it comes of anything but the user's own edits and flags. */
export function isUnexpected({ changes }: Miss): boolean {
  return changes.some(({ part }) => part === 'identity' || part === 'lost' || part === 'size');
}
