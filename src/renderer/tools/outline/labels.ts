import type { KeyPath } from '../../../shared/document/fault';
import type { JsonObject } from '../../../shared/document/json';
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
  | 'empty';

const KINDS: Readonly<Record<string, Kind>> = {
  placements: 'placement',
  creations: 'creation',
  materials: 'material',
  lights: 'light',
  sky: 'sky',
  fogVolumes: 'fog volume',
  cameras: 'camera',
  empties: 'empty',
};

export function kindOf(path: KeyPath, entry: JsonObject): Kind {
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
  if (kind === 'fog volume') return name || kind;
  if (kind === 'light') return name || variantOf(entry)!;
  return path.length === 2 ? String(path[1]) : capitalized(kind);
}
