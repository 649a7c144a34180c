/** Puts a stored creation in terms of the present one, so that the two differ as an edit's versions do. */
import { settingsOf } from '../../shared/document/creation-delta';
import { formOf, visible } from '../../shared/document/geometry';
import { isGroup, type NodeEntry } from '../../shared/document/node-schema';
import { materialsOf, paletteOf } from '../../shared/document/palette';
import type { Creation } from '../../shared/document/schema';

type Renaming = ReadonlyMap<string | undefined, string>;

/** For each stored node, the first present one with the same key that is not taken yet. */
function matches(
  stored: readonly NodeEntry[],
  present: readonly NodeEntry[],
  keyOf: (node: NodeEntry) => string,
): (NodeEntry | undefined)[] {
  const nodes = new Map<string, NodeEntry[]>();
  for (const node of present.toReversed())
    if (!nodes.get(keyOf(node))?.push(node)) nodes.set(keyOf(node), [node]);
  return stored.map((node) => nodes.get(keyOf(node))?.pop());
}

/** A material that has gone was renamed, if a shape that had it now has one that is new. */
function renamingOf(stored: readonly NodeEntry[], present: readonly NodeEntry[]): Renaming {
  const [before, after] = [new Set(paletteOf(stored)), new Set(paletteOf(present))];
  const renaming = new Map<string | undefined, string>();
  matches(stored, present, formOf).forEach((match, i) => {
    const [old, now] = match ? [materialsOf([stored[i]]), materialsOf([match])] : [[], []];
    old.forEach((name, j) => {
      if (after.has(name) || renaming.has(name) || before.has(now[j])) return;
      renaming.set(name, now[j]!);
      before.add(now[j]);
    });
  });
  return renaming;
}

function renamed(node: NodeEntry, renaming: Renaming): NodeEntry {
  const material = renaming.get(node.material) ?? node.material;
  if (!isGroup(node)) return { ...node, material };
  return { ...node, material, shapes: node.shapes.map((child) => renamed(child, renaming)) };
}

/** It has the stored geometry, and is made of the present one's own nodes wherever they bake alike. */
export function inTermsOf(present: Creation, stored: Creation): Creation {
  const [old, now] = [visible(stored.shapes), visible(present.shapes)];
  const renaming = renamingOf(old, now);
  const named = renaming.size > 0 ? old.map((node) => renamed(node, renaming)) : old;
  const keyOf = (node: NodeEntry): string => formOf(node) + JSON.stringify(materialsOf([node]));
  const shapes = matches(named, now, keyOf).map((match, i) => match ?? named[i]);
  return { ...(settingsOf(stored) === settingsOf(present) ? present : stored), shapes };
}
