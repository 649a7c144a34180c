import type { Placed } from '../../shared/document/placements';

const found = new WeakMap<readonly Placed[], Map<number, Placed[]>>();

/** By each body's id: its own placement, and then those that hang on it and are no bodies themselves. */
export function familiesOf(placed: readonly Placed[]): ReadonlyMap<number, readonly Placed[]> {
  if (found.has(placed)) return found.get(placed)!;
  const families = new Map(placed.flatMap((each) => (each.entry.body ? [[each.id, [each]]] : [])));
  const children = new Map<number, Placed[]>();
  for (const each of families.size > 0 ? placed : []) {
    const { parent, body } = each.entry;
    if (parent !== undefined && !body && !children.get(parent)?.push(each))
      children.set(parent, [each]);
  }
  for (const family of families.values())
    for (const { id } of family) for (const child of children.get(id) ?? []) family.push(child);
  return found.set(placed, families).get(placed)!;
}
