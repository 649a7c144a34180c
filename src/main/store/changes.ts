/** Finds which parts of a bake's key differ from those of the last one stored under its name. */
import { align } from '../../shared/document/align';
import { isGroup, type NodeEntry } from '../../shared/document/node-schema';
import type { Creation } from '../../shared/document/schema';
import { labelOf, OUTERMOST } from '../../shared/document/sources';
import { counted, listed, quoted } from '../../shared/wording';
import { differences, type Identity } from './identity';
import type { Change } from './miss';

/** What a bake's key is made of, beside its shapes. */
export interface Conditions {
  readonly identity: string;
  readonly sampler: string;
  readonly cell: number;
}

export const NEW: Change = { part: 'new', detail: 'nothing is stored under its name' };
export const GONE: Change = { part: 'lost', detail: 'its entry was evicted or damaged' };

export function lostChange(meshes: number): Change {
  return { part: 'lost', detail: `${counted(meshes, 'stored part')} evicted or damaged` };
}

/** @param stored Missing if its record is gone. */
export function identityChange(stored: Identity | undefined, own: Identity): Change {
  const parts = stored ? differences(stored, own).map(({ part }) => part) : [];
  const isOwn = (part: string): number => Number(/^(src|shaders)\//.test(part));
  parts.sort((a, b) => isOwn(b) - isOwn(a));
  const where = parts.length > 0 ? `, in ${listed(parts)}` : '';
  return { part: 'identity', detail: `the bake's identity changed${where}` };
}

export function conditionChanges(stored: Conditions, now: Conditions): Change[] {
  return (['sampler', 'cell'] as const)
    .filter((part) => stored[part] !== now[part])
    .map((part) => ({ part, detail: `the ${part} changed from ${stored[part]} to ${now[part]}` }));
}

function nameOf(node: NodeEntry, index: number): string {
  if (!isGroup(node)) return labelOf(node, OUTERMOST, index);
  const name = node.name ?? node.id;
  return `group${name === undefined ? '' : ` ${quoted(name)}`} (${OUTERMOST.pointer}/${index})`;
}

/** @param earlier In terms of the present one. */
export function shapeChanges(earlier: Creation, present: Creation): Change[] {
  const [before, after] = [earlier, present].map((each): Record<string, unknown> => each);
  const settings = Object.keys({ ...before, ...after })
    .filter((key) => key !== 'shapes' && key !== 'cell')
    .filter((key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]))
    .map((key): Change => ({ part: 'settings', detail: `its ${quoted(key)} changed` }));

  const { from, added, removed } = align(earlier.shapes, present.shapes);
  const fresh = added.filter((i) => !present.shapes[i].hidden);
  const gone = removed.length - fresh.length;
  const kept = from.filter((index) => index >= 0);
  const details = [
    fresh.length > 0 && `${listed(fresh.map((i) => nameOf(present.shapes[i], i)))} changed or came`,
    gone > 0 && `${counted(gone, 'node')} went`,
    kept.some((index, i) => index < kept[i - 1]) && 'the order of its nodes changed',
  ];
  return settings.concat(details.flatMap((detail) => (detail ? { part: 'shapes', detail } : [])));
}
