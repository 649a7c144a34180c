import type { KeyPath } from '../../../shared/document/fault';
import type { JsonObject } from '../../../shared/document/json';
import { isPartPath, NAMED_KINDS, PART_KINDS } from '../../../shared/document/paths';
import { capitalized } from '../../../shared/wording';

export type Kind =
  | 'world'
  | 'placement'
  | 'creation'
  | 'group'
  | 'shape'
  | 'material'
  | 'light'
  | 'sky'
  | 'fog volume'
  | 'camera'
  | 'empty'
  | 'paint'
  | 'spawn point'
  | 'teleport'
  | 'character'
  | 'screen'
  | 'opening'
  | 'decal'
  | 'shader pane'
  | 'layout'
  | 'slot'
  | 'clip'
  | 'collider';

const KINDS: Readonly<Record<string, Kind>> = {
  placements: 'placement',
  lights: 'light',
  sky: 'sky',
  fogVolumes: 'fog volume',
  paints: 'paint',
  ...NAMED_KINDS,
};

export function kindOf(path: KeyPath, entry: JsonObject): Kind {
  if (isPartPath(path)) return PART_KINDS[path[2] as keyof typeof PART_KINDS];
  if (path.length > 2) return 'shapes' in entry ? 'group' : 'shape';
  return KINDS[path[0]] ?? 'world';
}

/** A shape's or a light's own kind, which a file may write in any letter case. */
export function variantOf(entry: JsonObject): string | undefined {
  return ((entry.shape ?? entry.type) as string | undefined)?.toLowerCase();
}

export function labelOf(path: KeyPath, entry: JsonObject): string {
  const kind = kindOf(path, entry);
  const { name, id, creation } = entry as Partial<Record<string, string>>;
  if (kind === 'placement') return name || creation!;
  if (kind === 'shape' || kind === 'group') return name || id || (variantOf(entry) ?? kind);
  if (kind === 'fog volume' || kind === 'paint') return name || kind;
  if (kind === 'collider') return name || `${variantOf(entry)!} collider`;
  if (kind === 'light') return name || variantOf(entry)!;
  return path.length >= 2 ? String(path.at(-1)) : capitalized(kind);
}
