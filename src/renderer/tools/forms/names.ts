/** The names that a key which refers to something can take. */
import type { KeyPath } from '../../../shared/document/fault';
import type { JsonObject } from '../../../shared/document/json';
import { isSlotPath } from '../../../shared/document/paths';
import { EXIT_RECORDS } from '../../../shared/document/views/references';
import { entryAt, parentPathOf } from '../../../shared/document/written';
import { LIMITS } from '../../../shared/limits';

export type Named =
  'slots' | 'clips' | 'places' | 'creations' | 'cameras' | 'shaderPanes' | 'exits' | 'characters';

/** @param path Of the thing that has the key. */
export function namesFor(document: JsonObject, path: KeyPath, among: Named): string[] {
  const namesAt = (...record: KeyPath): string[] => Object.keys(entryAt(document, record) ?? {});
  if (among === 'creations' || among === 'cameras' || among === 'shaderPanes')
    return namesAt(among);
  if (among === 'characters')
    return [
      ...Array.from({ length: LIMITS.seats }, (_, i) => `player ${i + 1}`),
      ...namesAt(among),
    ];
  if (among === 'exits') {
    const isItself = (name: string): boolean => path[0] === 'openings' && name === path[1];
    return [...new Set(EXIT_RECORDS.flatMap((key) => namesAt(key)))].filter(
      (name) => !isItself(name),
    );
  }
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
