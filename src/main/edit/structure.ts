/** The ops that rename, reorder and group. */
import type { KeyPath } from '../../shared/document/fault';
import { isList, type JsonObject, sameJson } from '../../shared/document/json';
import { eachNode, nodeAddressOf } from '../../shared/document/selection';
import type { Op } from '../../shared/protocol/edits';
import { counted } from '../../shared/wording';
import type { Plan } from './copies';
import { isNamedPath, isPlacementPath, outermost, startsWith, type Targets } from './targets';

function referencesTo(targets: Targets, [section, name]: KeyPath): KeyPath[] {
  const { written } = targets.edited;
  const references: KeyPath[] = [];
  if (section === 'creations') {
    (written.placements as JsonObject[] | undefined)?.forEach(({ creation }, i) => {
      if (creation === name) references.push(['placements', i, 'creation']);
    });
  } else if (section === 'materials') {
    for (const [key, creation] of Object.entries(written.creations as JsonObject)) {
      eachNode(creation, ['creations', key], ({ material }, path) => {
        if (material === name) references.push([...path, 'material']);
      });
    }
  }
  return references;
}

export function renaming(targets: Targets, path: KeyPath, name: string): Op[] {
  if (isPlacementPath(path) || nodeAddressOf(path))
    return [{ op: 'set', path: [...path, 'name'], value: name }];
  if (!isNamedPath(path)) targets.refuse('this has no name', path);
  if (path[1] === name) return [];
  return [
    ...referencesTo(targets, path).map((at): Op => ({ op: 'set', path: at, value: name })),
    { op: 'rename', path, key: name },
  ];
}

/** The list of a creation or a group. */
export function shapesOf(targets: Targets, owner: KeyPath): KeyPath {
  const list = [...owner, 'shapes'];
  if (!nodeAddressOf([...list, 0]) || !isList(targets.at(list)))
    targets.refuse('this is neither a creation nor a group', owner);
  return list;
}

/** @param into A creation or a group, for a node that is to leave its own list. */
export function reordering(
  targets: Targets,
  path: KeyPath,
  index: number,
  into: KeyPath | undefined,
): Plan {
  const [own, from] = [path.slice(0, -1), path.at(-1)];
  if (typeof from !== 'number') targets.refuse('this is not in a list', path);
  if (into && !nodeAddressOf(path)) targets.refuse('only a node can change lists', path);
  const list = into ? shapesOf(targets, into) : own;
  if (startsWith(list, path)) targets.refuse('a group cannot go inside itself', path);
  const others = (targets.at(list) as unknown[]).length - Number(sameJson(list, own));
  if (index > others)
    targets.refuse(`with ${counted(others, 'other item')}, the last place is ${others}`, list);
  // Taking the node out shifts a later group in the same list.
  const to = [...list, index].map((key, depth) =>
    depth === own.length && depth < list.length && startsWith(list, own) && Number(key) > from
      ? Number(key) - 1
      : key,
  );
  return { ops: sameJson(path, to) ? [] : [{ op: 'move', path, to }], made: [to] };
}

/** The group stands where the first of its nodes stood. */
export function grouping(targets: Targets, paths: readonly KeyPath[]): Plan {
  const nodes = outermost(paths);
  const list = nodes[0].slice(0, -1);
  for (const path of nodes) {
    if (!nodeAddressOf(path)) targets.refuse('only shapes and groups can be grouped', path);
    if (!sameJson(path.slice(0, -1), list))
      targets.refuse('the nodes of a new group must come from one list', path);
  }
  const moves = nodes.map((path, i): Op => ({
    op: 'move',
    path: [...list, (path.at(-1) as number) + 1 - i],
    to: [...nodes[0], 'shapes', i],
  }));
  return {
    ops: [{ op: 'insert', path: nodes[0], value: { shapes: [] } }, ...moves],
    made: [nodes[0]],
  };
}
