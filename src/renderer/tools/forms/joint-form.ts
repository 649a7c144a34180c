/** The keys by which a node enters its list: which of them to show, and where they start. */
import type { JsonObject } from '../../../shared/document/json';
import { JOINT_DEFAULTS, keysInUse } from '../../../shared/field/joint';
import { rounded } from '../../../shared/wording';

/** As shares of the node's size. The format's own defaults are in metres, and suit no other scale. */
const SHARES = { blendWidth: 0.1, blendDepth: 0.05, smooth: 0.15 };

function nameOf(entry: JsonObject, key: 'blend' | 'edge'): string {
  return ((entry[key] as string | undefined) ?? JOINT_DEFAULTS[key]).toLowerCase();
}

/** False for a key of a joint that this node's blend and edge do not read. */
export function hasUseFor(entry: JsonObject, key: string): boolean {
  const used: string[] = keysInUse(nameOf(entry, 'blend'), nameOf(entry, 'edge'));
  return !(key in JOINT_DEFAULTS) || used.includes(key);
}

/** A node whose blend or edge was just chosen, with the lengths that it needs to show. */
export function startedJoint(after: JsonObject, before: JsonObject, size: number): JsonObject {
  const changed = (key: 'blend' | 'edge'): boolean => nameOf(after, key) !== nameOf(before, key);
  const wanted = [
    ...(changed('blend') ? (['blendWidth', 'blendDepth'] as const) : []),
    ...(changed('edge') ? (['smooth'] as const) : []),
  ].filter((key) => hasUseFor(after, key) && !after[key]);
  const starts = wanted.map((key): [string, number] => [key, rounded(SHARES[key] * size, 2)]);
  // An engraving's depth would turn a groove into a rib.
  const isTurned =
    changed('blend') && hasUseFor(after, 'blendDepth') && Number(after.blendDepth) < 0;
  if (isTurned) starts.push(['blendDepth', -Number(after.blendDepth)]);
  return { ...after, ...Object.fromEntries(starts) };
}
