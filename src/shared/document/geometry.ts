/**
 * What of a creation its mesh depends on. That is every key but those left out here, so a key that is
 * added to the format counts until someone says otherwise. Hidden nodes have no part in it, and
 * materials count only by which shapes share one.
 */
import { settingsOf } from './creation-delta';
import { isGroup, type NodeEntry, type ShapeEntry } from './node-schema';
import { materialsOf } from './palette';
import type { Creation } from './schema';

const UNBAKED = new Set(['id', 'name', 'folder', 'locked', 'hidden', 'material', 'shapes']);

const forms = new WeakMap<NodeEntry, string>();

export function visible(nodes: readonly NodeEntry[]): NodeEntry[] {
  return nodes.filter((node) => !node.hidden);
}

/** A node as text, with no materials. Each is written once while it lives. */
export function formOf(node: NodeEntry): string {
  let form = forms.get(node);
  if (form === undefined) {
    const baked: Record<string, unknown> = {};
    for (const key in node) if (!UNBAKED.has(key)) baked[key] = (node as ShapeEntry)[key];
    form = JSON.stringify(baked);
    if (isGroup(node)) form += `[${visible(node.shapes).map(formOf).join()}]`;
    forms.set(node, form);
  }
  return form;
}

/** The same for two creations exactly when their chunks are, material numbers and all. */
export function geometryOf(creation: Creation): string {
  const numbers = new Map<string | undefined, number>([[undefined, 0]]);
  const pattern = materialsOf(creation.shapes).map(
    (name) => numbers.get(name) ?? numbers.set(name, numbers.size).size - 1,
  );
  return `${settingsOf(creation)} ${pattern.join()} ${visible(creation.shapes).map(formOf).join()}`;
}
