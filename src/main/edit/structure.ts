/** The ops that rename, reorder and group. */
import type { KeyPath } from '../../shared/document/fault';
import { reframing } from '../../shared/document/frames';
import { isList, type JsonObject, sameJson } from '../../shared/document/json';
import { isRigPath, usesOf } from '../../shared/document/motion/references';
import type { GroupEntry } from '../../shared/document/node-schema';
import {
  isFixturePath,
  isNamedPath,
  isPartPath,
  isPlacementPath,
  outermost,
  startsWith,
} from '../../shared/document/paths';
import { playReferencesTo } from '../../shared/document/play/references';
import { eachNode, nodeAddressOf } from '../../shared/document/selection';
import { viewReferencesTo } from '../../shared/document/views/references';
import { keyOps } from '../../shared/document/written';
import { affineOf, IDENTITY } from '../../shared/geometry/affine';
import type { Op } from '../../shared/protocol/edits';
import { counted } from '../../shared/wording';
import type { Plan } from './copies';
import type { Targets } from './targets';

export function referencesTo(targets: Targets, [section, name]: KeyPath): KeyPath[] {
  const { written } = targets.edited;
  const references = [playReferencesTo, viewReferencesTo].flatMap((find) =>
    find(written, [section, name]),
  );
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
  if (
    isPlacementPath(path) ||
    nodeAddressOf(path) ||
    isFixturePath(path) ||
    (isPartPath(path) && path[2] === 'colliders')
  )
    return [{ op: 'set', path: [...path, 'name'], value: name }];
  if (!isNamedPath(path) && !isRigPath(path)) targets.refuse('this has no name', path);
  if (path.at(-1) === name) return [];
  const { values, keys } = isRigPath(path)
    ? usesOf(targets.written, path)
    : { values: referencesTo(targets, path), keys: [] };
  return [
    ...values.map((at): Op => ({ op: 'set', path: at, value: name })),
    ...[path, ...keys].map((at): Op => ({ op: 'rename', path: at, key: name })),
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
  const { folder } = targets.at(nodes[0]) as JsonObject;
  const unfiled = nodes.flatMap((path) => keyOps(path, targets.at(path), { folder: undefined }));
  return {
    ops: [...unfiled, { op: 'insert', path: nodes[0], value: { folder, shapes: [] } }, ...moves],
    made: [nodes[0]],
  };
}

const HANDED_DOWN = [
  'material',
  'blend',
  'blendWidth',
  'blendDepth',
  'blendMix',
  'folder',
  'hidden',
] as const;

/** A group's nodes take its place, and keep their own places in space and their materials. */
export function ungrouping(targets: Targets, group: KeyPath): Plan {
  if (!nodeAddressOf(group)) targets.refuse('this is not a group', group);
  const nodes = targets.at(shapesOf(targets, group)) as JsonObject[];
  const entry = targets.at(group) as GroupEntry;
  if (entry.modifiers?.length)
    targets.refuse("the group's modifiers would be lost. Remove them first.", group);
  const apart = (['bake', 'skin', 'slot'] as const).find((key) => entry[key] !== undefined);
  if (apart)
    targets.refuse(
      `this is a bake group, whose nodes would join the solid around it. Remove its "${apart}" first.`,
      group,
    );
  const [list, index] = [group.slice(0, -1), group.at(-1) as number];
  const made = nodes.map((_, i) => [...list, index + i]);
  const ops = nodes.flatMap((node, i): Op[] => {
    const path = [...list, index + 1 + i];
    const frame = reframing(path, node, affineOf(entry), IDENTITY);
    if (!frame) targets.refuse("the group's uneven scale would skew a turned node", group);
    const handedDown = HANDED_DOWN.filter(
      (key) => entry[key] !== undefined && node[key] === undefined,
    ).map((key): Op => ({ op: 'set', path: [...path, key], value: entry[key] }));
    return [{ op: 'move', path: [...group, 'shapes', 0], to: path }, ...frame, ...handedDown];
  });
  return { ops: [...ops, { op: 'remove', path: group }], made };
}
