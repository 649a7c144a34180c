/** The names that a key which refers to something can take. */
import type { KeyPath } from '../../../shared/document/fault';
import type { JsonObject } from '../../../shared/document/json';
import { isSlotPath } from '../../../shared/document/paths';
import { entryAt, parentPathOf } from '../../../shared/document/written';

export type Named = 'slots' | 'clips' | 'places' | 'creations';

/** @param path Of the thing that has the key. */
export function namesFor(document: JsonObject, path: KeyPath, among: Named): string[] {
  const namesAt = (...record: KeyPath): string[] => Object.keys(entryAt(document, record) ?? {});
  if (among === 'creations') return namesAt(among);
  if (among === 'places') return [...new Set([...namesAt('spawns'), ...namesAt('empties')])];
  if (isSlotPath(path)) {
    const slots = entryAt(document, path.slice(0, -1)) as Record<string, { parent?: string }>;
    const hangsFromIt = (name: string | undefined): boolean =>
      name !== undefined && (name === path[3] || hangsFromIt(slots[name].parent));
    return Object.keys(slots).filter((name) => !hangsFromIt(name));
  }
  if (path[0] === 'creations') return namesAt('creations', path[1], among);
  const owner = among === 'clips' ? path : parentPathOf(document, path);
  return owner ? namesAt('creations', entryAt(document, owner)!.creation as string, among) : [];
}
