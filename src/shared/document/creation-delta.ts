/** Carries a creation to another thread as its difference from one that the thread holds. */
import { align } from './align';
import { jsonOf } from './creation-json';
import type { NodeEntry } from './node-schema';
import type { Creation } from './schema';

export interface CreationDelta {
  /** All of its keys but `shapes`, as JSON. Missing if they are as before. */
  readonly settings: string | undefined;
  /** Each is a range of the earlier shapes, or a list of new ones as JSON, which copies faster than objects. */
  readonly runs: readonly (readonly [start: number, end: number] | string)[];
}

export function settingsOf(creation: Creation): string {
  return JSON.stringify({ ...creation, shapes: undefined });
}

export function deltaOf(earlier: Creation | undefined, creation: Creation): CreationDelta {
  const { from } = align(earlier?.shapes ?? [], creation.shapes);
  const runs: CreationDelta['runs'][number][] = [];
  for (let start = 0, end = 1; start < from.length; start = end++) {
    if (from[start] < 0) {
      while (from[end] < 0) end++;
      runs.push(`[${creation.shapes.slice(start, end).map(jsonOf).join()}]`);
    } else {
      while (from[end] === from[start] + end - start) end++;
      runs.push([from[start], from[start] + end - start]);
    }
  }
  const settings = settingsOf(creation);
  return { settings: earlier && settingsOf(earlier) === settings ? undefined : settings, runs };
}

/** What did not change keeps its identity. */
export function withDelta(earlier: Creation | undefined, delta: CreationDelta): Creation {
  const [first] = delta.runs;
  const isAll = typeof first === 'object' && first[1] - first[0] === earlier!.shapes.length;
  if (isAll && delta.runs.length === 1 && delta.settings === undefined) return earlier!;
  const shapes: NodeEntry[] = [];
  for (const run of delta.runs) {
    const nodes = typeof run === 'string' ? (JSON.parse(run) as NodeEntry[]) : earlier!.shapes;
    const [start, end] = typeof run === 'string' ? [0, nodes.length] : run;
    for (let i = start; i < end; i++) shapes.push(nodes[i]);
  }
  const settings =
    delta.settings === undefined ? earlier! : (JSON.parse(delta.settings) as Creation);
  return { ...settings, shapes };
}
