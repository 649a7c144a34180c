/** What a schema cannot check: names that must exist, ids that must differ, and sizes in total. */
import { LIMITS } from '../limits';
import { counted, quoted, suggestion } from '../wording';
import { TOO_MANY_NODES } from './excess';
import type { Fault, KeyPath } from './fault';
import { faultsOfMotion, faultsOfRig } from './motion/faults';
import { holdsMembers, isGroup, type NodeEntry, standsApart } from './node-schema';
import { placementsOf } from './placements';
import { faultsOfPlay, PARENTED_RECORDS } from './play/references';
import type { Creation, Placement, World } from './schema';

/** Lazily, since the reader shows only the first few, and a suggestion costs a search. */
export function* faultsOfReferences(world: World): Generator<Fault> {
  const materials = new Set(Object.keys(world.materials ?? {}));
  yield* faultsOfCreations(Object.entries(world.creations), materials);
  yield* faultsOfPlacements(world.placements ?? [], new Set(Object.keys(world.creations)));
  yield* faultsOfMotion(world, () => placementsOf(world));
  yield* faultsOfPlay(world);
  if (!PARENTED_RECORDS.some((section) => world[section])) return;
  const ids = new Set(placementsOf(world).map(({ id }) => id));
  yield* faultsOfEmpties(world, (id) => ids.has(id));
}

/** Spawn points, teleports and faces count as empties here. */
export function* faultsOfEmpties(
  world: World,
  hasPlacement: (id: number) => boolean,
): Generator<Fault> {
  for (const section of PARENTED_RECORDS) {
    for (const [name, { parent }] of Object.entries<{ parent?: number }>(world[section] ?? {})) {
      if (parent !== undefined && !hasPlacement(parent))
        yield { path: [section, name, 'parent'], cause: `no placement has the id ${parent}` };
    }
  }
}

export function* faultsOfCreations(
  creations: readonly (readonly [name: string, creation: Creation])[],
  materials: ReadonlySet<string>,
): Generator<Fault> {
  if (materials.size > LIMITS.materials) {
    yield {
      path: ['materials'],
      cause: `there are more than ${counted(LIMITS.materials, 'material')}`,
    };
  }
  for (const [name, creation] of creations) {
    yield* faultsOfCreation(creation, ['creations', name], materials);
  }
}

function unknown(kind: string, name: string, names: ReadonlySet<string>): string {
  return `no ${kind} is named ${quoted(name)}. ${suggestion(name, [...names])}`;
}

function* faultsOfCreation(
  creation: Creation,
  root: KeyPath,
  materials: ReadonlySet<string>,
): Generator<Fault> {
  const ids = new Set<string>();
  let [count, bakeGroups] = [0, 0];
  function* faultsOfList(
    nodes: readonly NodeEntry[],
    owner: KeyPath,
    depth: number,
    isInSkin: boolean,
  ): Generator<Fault> {
    if (depth > LIMITS.scopeDepth) {
      yield { path: owner, cause: `groups are nested more than ${LIMITS.scopeDepth} deep` };
      return;
    }
    count += nodes.length;
    for (const [i, node] of nodes.entries()) {
      const path = [...owner, 'shapes', i];
      if (node.material !== undefined && !materials.has(node.material)) {
        yield { path: [...path, 'material'], cause: unknown('material', node.material, materials) };
      }
      if (node.id !== undefined) {
        if (ids.has(node.id))
          yield { path: [...path, 'id'], cause: `another node has the id ${quoted(node.id)}` };
        ids.add(node.id);
      }
      if (standsApart(node, isInSkin)) {
        const key = node.bake !== undefined ? 'bake' : node.skin ? 'skin' : 'slot';
        if (++bakeGroups === LIMITS.bakeGroups + 1) {
          const cause = `a creation has at most ${counted(LIMITS.bakeGroups, 'bake group')}`;
          yield { path: [...path, key], cause };
        }
        if (node.bake === false && (isGroup(node) || node.shape !== 'mesh'))
          yield { path: [...path, 'bake'], cause: 'only a mesh can be placed unbaked' };
        if ((node.blend ?? 'union') !== 'union') {
          const cause = `a bake group is a solid of its own, so it cannot ${node.blend}. Remove "${key}" or "blend".`;
          yield { path: [...path, 'blend'], cause };
        }
      }
      if (isGroup(node))
        yield* faultsOfList(node.shapes, path, depth + 1, holdsMembers(node, isInSkin));
    }
  }
  yield* faultsOfList(creation.shapes, root, 0, false);
  yield* faultsOfRig(creation, root);
  if (count > LIMITS.nodesPerCreation) yield { path: root, cause: TOO_MANY_NODES };
}

export function* faultsOfPlacements(
  placements: readonly Placement[],
  creations: ReadonlySet<string>,
): Generator<Fault> {
  const byId = new Map<number, Placement>();
  for (const [i, placement] of placements.entries()) {
    const { id, creation } = placement;
    if (!creations.has(creation)) {
      yield {
        path: ['placements', i, 'creation'],
        cause: unknown('creation', creation, creations),
      };
    }
    if (id === undefined) continue;
    if (byId.has(id))
      yield { path: ['placements', i, 'id'], cause: `another placement has the id ${id}` };
    byId.set(id, placement);
  }
  for (const [i, placement] of placements.entries()) {
    const cause = faultOfAncestry(placement, byId);
    if (cause) yield { path: ['placements', i, 'parent'], cause };
  }
}

export function faultOfAncestry(
  placement: Placement,
  byId: ReadonlyMap<number, Placement>,
): string | undefined {
  if (placement.parent !== undefined && !byId.has(placement.parent)) {
    return `no placement has the id ${placement.parent}`;
  }
  let { parent } = placement;
  for (let depth = 1; parent !== undefined; depth++) {
    if (parent === placement.id) return 'this placement would be its own ancestor';
    if (depth > LIMITS.parentDepth)
      return `its parents form a loop, or go more than ${LIMITS.parentDepth} deep`;
    parent = byId.get(parent)?.parent;
  }
  return undefined;
}
