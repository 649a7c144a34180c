import type { NodeAddress, Selection } from '../protocol/edits';
import { originOf } from './draft';
import type { KeyPath } from './fault';
import { isContainer, type JsonObject, valueAt } from './json';

export const NOTHING_SELECTED: Selection = { placements: [], nodes: [] };

export function isEmpty({ placements, nodes }: Selection): boolean {
  return placements.length + nodes.length === 0;
}

export function pathOfNode({ creation, path }: NodeAddress): KeyPath {
  return ['creations', creation, ...path];
}

/** Gives nothing for a path that a node cannot have. */
export function nodeAddressOf([top, creation, ...path]: KeyPath): NodeAddress | undefined {
  const isNode =
    top === 'creations' &&
    typeof creation === 'string' &&
    path.length > 0 &&
    path.length % 2 === 0 &&
    path.every((key, i) => (i % 2 === 0 ? key === 'shapes' : typeof key === 'number'));
  return isNode ? { creation, path } : undefined;
}

/** Visits the nodes below a creation or a group of a valid document, in fold order. */
export function eachNode(
  owner: unknown,
  path: KeyPath,
  visit: (node: JsonObject, path: KeyPath) => void,
): void {
  (owner as { shapes?: readonly JsonObject[] }).shapes?.forEach((node, i) => {
    const at = [...path, 'shapes', i];
    visit(node, at);
    eachNode(node, at, visit);
  });
}

function addressesInChanged(before: JsonObject, after: JsonObject): Map<object, NodeAddress> {
  const addresses = new Map<object, NodeAddress>();
  for (const [creation, entry] of Object.entries(after.creations as JsonObject)) {
    if (entry === valueAt(before, ['creations', creation])) continue;
    eachNode(entry, [], (node, path) => addresses.set(originOf(node), { creation, path }));
  }
  return addresses;
}

export interface Followed {
  /** Where the selected things are now. The same object if none has moved or gone. */
  readonly kept: Selection;
  /** Those that are gone, where they were. */
  readonly lost: Selection;
}

/** Follows a selection from one version of a document to another. */
export function followSelection(
  selection: Selection,
  before: JsonObject,
  after: JsonObject,
  hasPlacement: (id: number) => boolean,
): Followed {
  let addresses: Map<object, NodeAddress> | undefined;
  const followed = selection.nodes.map((address) => {
    const origin = originOf(valueAt(before, pathOfNode(address)) as object);
    const there = valueAt(after, pathOfNode(address));
    if (isContainer(there) && originOf(there) === origin) return address;
    return (addresses ??= addressesInChanged(before, after)).get(origin);
  });
  const gone = selection.placements.filter((id) => !hasPlacement(id));
  if (!addresses && gone.length === 0) return { kept: selection, lost: NOTHING_SELECTED };
  return {
    kept: {
      placements: selection.placements.filter(hasPlacement),
      nodes: followed.filter((address) => address !== undefined),
    },
    lost: { placements: gone, nodes: selection.nodes.filter((_, i) => !followed[i]) },
  };
}

/** Each thing once, in the order in which it first occurs. */
export function joinSelections(...selections: readonly Selection[]): Selection {
  const nodes = selections.flatMap((selection) => selection.nodes);
  return {
    placements: [...new Set(selections.flatMap((selection) => selection.placements))],
    nodes: [...new Map(nodes.map((node) => [JSON.stringify(pathOfNode(node)), node])).values()],
  };
}
