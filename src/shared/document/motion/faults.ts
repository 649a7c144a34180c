/** The names and ids that motion refers to, and its limits. */
import { LIMITS } from '../../limits';
import { counted, quoted, suggestion } from '../../wording';
import type { Fault, KeyPath } from '../fault';
import { isGroup, type NodeEntry } from '../node-schema';
import type { Creation, Placement, World } from '../schema';
import { FACE_RECORDS } from '../views/references';
import { type Riding, RIDING_LISTS } from './riding';

type Finder = (id: number) => Placement | undefined;

function* unlessNamed(
  kind: string,
  name: string | undefined,
  among: object = {},
  path: KeyPath,
): Generator<Fault> {
  if (name === undefined || Object.hasOwn(among, name)) return;
  const names = Object.keys(among);
  const hint = names.length > 0 ? suggestion(name, names) : `The creation has no "${kind}s".`;
  yield { path, cause: `no ${kind} is named ${quoted(name)}. ${hint}` };
}

function* faultsOfSlots({ slots = {}, clips = {} }: Creation, root: KeyPath): Generator<Fault> {
  if (Object.keys(slots).length > LIMITS.slots) {
    const cause = `a creation has at most ${counted(LIMITS.slots, 'slot')}`;
    yield { path: [...root, 'slots'], cause };
    return;
  }
  for (const [name, slot] of Object.entries(slots)) {
    const path = [...root, 'slots', name, 'parent'];
    yield* unlessNamed('slot', slot.parent, slots, path);
    let { parent } = slot;
    for (let left = LIMITS.slots; left > 0 && parent !== undefined && parent !== name; left--)
      parent = Object.hasOwn(slots, parent) ? slots[parent].parent : undefined;
    if (parent === name) yield { path, cause: 'this slot would be its own ancestor' };
  }
  for (const [name, { tracks }] of Object.entries(clips)) {
    for (const slot of Object.keys(tracks))
      yield* unlessNamed('slot', slot, slots, [...root, 'clips', name, 'tracks', slot]);
  }
}

/** @param skin Counts the members of the one that these nodes lie in. */
function* faultsOfRiders(
  creation: Creation,
  nodes: readonly NodeEntry[],
  owner: KeyPath,
  skin?: { members: number },
): Generator<Fault> {
  for (const [i, node] of nodes.entries()) {
    if (node.slot === undefined && node.skin === undefined && !isGroup(node)) continue;
    const path = [...owner, 'shapes', i];
    yield* unlessNamed('slot', node.slot, creation.slots, [...path, 'slot']);
    if (node.skin && !isGroup(node))
      yield { path: [...path, 'skin'], cause: 'only a group can be a skin' };
    const within = node.bake === undefined && !node.skin ? skin : undefined;
    if (within && node.slot !== undefined && ++within.members === LIMITS.skinMembers + 1) {
      const cause = `a skin has at most ${counted(LIMITS.skinMembers, 'member')}. Group those that ride one slot, or split the skin.`;
      yield { path: [...path, 'slot'], cause };
    }
    if (isGroup(node) && path.length < 2 * LIMITS.scopeDepth + 4)
      yield* faultsOfRiders(creation, node.shapes, path, node.skin ? { members: 0 } : within);
  }
}

export function* faultsOfRig(creation: Creation, root: KeyPath): Generator<Fault> {
  yield* faultsOfSlots(creation, root);
  yield* faultsOfRiders(creation, creation.shapes, root);
  for (const [i, { slot }] of (creation.colliders ?? []).entries())
    yield* unlessNamed('slot', slot, creation.slots, [...root, 'colliders', i, 'slot']);
}

function creationOf({ creations }: World, placement: Placement): Creation | undefined {
  return Object.hasOwn(creations, placement.creation) ? creations[placement.creation] : undefined;
}

function* faultsOfRiding(
  world: World,
  { parent, slot }: Riding,
  find: Finder,
  path: KeyPath,
): Generator<Fault> {
  const carrier = parent === undefined ? undefined : find(parent);
  if (carrier)
    yield* unlessNamed('slot', slot, creationOf(world, carrier)?.slots, [...path, 'slot']);
  else if (parent === undefined && slot !== undefined)
    yield { path: [...path, 'slot'], cause: 'a slot belongs to a "parent", and this has none' };
}

export function* faultsOfMover(
  world: World,
  placement: Placement,
  find: Finder,
  path: KeyPath,
): Generator<Fault> {
  const { clips } = creationOf(world, placement) ?? {};
  yield* unlessNamed('clip', placement.motion?.clip, clips, [...path, 'motion', 'clip']);
  yield* faultsOfRiding(world, placement, find, path);
}

export function* faultsOfFixtures(world: World, find: Finder): Generator<Fault> {
  for (const list of RIDING_LISTS) {
    for (const [i, fixture] of ((world[list] ?? []) as readonly Riding[]).entries()) {
      const { parent, slot } = fixture;
      if (parent !== undefined && !find(parent))
        yield { path: [list, i, 'parent'], cause: `no placement has the id ${parent}` };
      else if (slot !== undefined) yield* faultsOfRiding(world, fixture, find, [list, i]);
    }
  }
  for (const section of FACE_RECORDS)
    for (const [name, face] of Object.entries<Riding>(world[section] ?? {}))
      if (face.slot !== undefined) yield* faultsOfRiding(world, face, find, [section, name]);
}

/** @param placements With an id each. They are listed only if something needs them. */
export function* faultsOfMotion(
  world: World,
  placements: () => readonly Placement[],
): Generator<Fault> {
  let byId: Map<unknown, Placement> | undefined;
  const find: Finder = (id) =>
    (byId ??= new Map(placements().map((entry) => [entry.id, entry]))).get(id);
  for (const [i, entry] of (world.placements ?? []).entries()) {
    if (entry.motion || entry.slot !== undefined)
      yield* faultsOfMover(world, entry, find, ['placements', i]);
  }
  yield* faultsOfFixtures(world, find);
}
