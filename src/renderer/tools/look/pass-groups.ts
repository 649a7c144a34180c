/** A frame's passes, by the feature or the part of the frame that they serve. */
import { FEATURE_NAMES, type FeatureName } from '../../../shared/protocol/features';
import { nodeOf, type PassReading } from '../../../shared/protocol/measures';

/** One with a colon is the node of a view within the view, such as `mirror:east`. */
export type GroupName = FeatureName | 'geometry' | 'display' | `${string}:${string}`;

export interface PassGroup {
  readonly name: GroupName;
  readonly passes: readonly PassReading[];
  /** On the GPU. Nothing without timing. */
  readonly ms: number | undefined;
}

const GEOMETRY = ['clear', 'early', 'pyramid', 'late', 'surface'];

export function groupOf(pass: Pick<PassReading, 'label'>): GroupName {
  const part = pass.label.split('/')[1];
  const node = nodeOf(pass);
  if (node === 'views' || node.includes(':')) return node as GroupName;
  if (node !== 'view') return node.startsWith('shadow') ? 'shadows' : 'glass';
  if (part === 'shade') return 'shading';
  const feature = FEATURE_NAMES.find((name) => name === part);
  return feature ?? (GEOMETRY.includes(part) ? 'geometry' : 'display');
}

export function msOf({ span }: PassReading): number | undefined {
  return span && span[1] - span[0];
}

/** In the order of each one's first pass. */
export function groupsOf(passes: readonly PassReading[]): PassGroup[] {
  return [...new Set(passes.map(groupOf))].map((name) => {
    const own = passes.filter((pass) => groupOf(pass) === name);
    const times = own.flatMap((pass) => msOf(pass) ?? []);
    const ms = times.length > 0 ? times.reduce((sum, each) => sum + each) : undefined;
    return { name, passes: own, ms };
  });
}
