/** Carries things from one world into another, or into the same one, with all that they refer to. */
import type { KeyPath } from '../../shared/document/fault';
import { frameOf, reframing } from '../../shared/document/frames';
import { freeName } from '../../shared/document/fresh-name';
import { childOf, type JsonObject, sameJson } from '../../shared/document/json';
import { ridersOf } from '../../shared/document/motion/references';
import { RIDING_LISTS } from '../../shared/document/motion/riding';
import { isPlacementPath, isViewPath, outermost } from '../../shared/document/paths';
import { eachNode, nodeAddressOf } from '../../shared/document/selection';
import { newIds } from '../../shared/document/transaction';
import { viewCopies } from '../../shared/document/views/copies';
import { facesOn } from '../../shared/document/views/standing';
import { entryAt, lineageOf, parentPathOf } from '../../shared/document/written';
import { IDENTITY, mapDirection, mapPoint } from '../../shared/geometry/affine';
import type { Vector } from '../../shared/geometry/vector';
import { applyOps, type Op } from '../../shared/protocol/edits';
import type { Plan } from './copies';
import { shapesOf } from './structure';
import type { Targets } from './targets';

/** Things, and the version of their world that they were in. */
export interface Clipping {
  readonly world: JsonObject;
  /** In order. With a placement come all that lie below it. */
  readonly paths: readonly KeyPath[];
}

export function clippingOf(targets: Targets, chosen: readonly KeyPath[]): Clipping {
  const ids = chosen.filter(isPlacementPath).map((path) => targets.placementId(path));
  const family = targets.edited.placements.withDescendants(ids);
  const placements = [...family].map((id) => targets.placementPath(id));
  const riders = [ridersOf, facesOn].flatMap((find) => find(targets.written, family));
  const paths = outermost([...chosen, ...placements, ...riders]);
  const other = paths.find((path) => path.length !== 2 && !nodeAddressOf(path));
  if (other) targets.refuse('this cannot be copied by itself', other);
  return { world: targets.written, paths };
}

/** Gathers the ops that bring named things in. Each comes once, under a name that is free. */
class Intake {
  readonly ops: Op[] = [];

  /** By section, and then by the name that a thing had. */
  private readonly names = new Map<string, Map<string, string>>();
  private readonly taken = new Map<string, Set<unknown>>();

  /** @param links Whether a name that the world has already stands for that thing, whatever it is. */
  constructor(
    private readonly targets: Targets,
    private readonly world: JsonObject,
    private readonly links: boolean,
  ) {}

  /** Gives the name that it has here. What is here already, and the same, is not brought again. */
  named(section: string, name: string, anew = false): string {
    if (!this.names.has(section)) {
      const entries = this.targets.at([section]) as object | undefined;
      if (!entries) this.ops.push({ op: 'set', path: [section], value: {} });
      this.names.set(section, new Map());
      this.taken.set(section, new Set(Object.keys(entries ?? {})));
    }
    const names = this.names.get(section)!;
    if (names.has(name)) return names.get(name)!;
    const value = this.withMaterials(entryAt(this.world, [section, name])!);
    const here = this.targets.at([section, name]);
    const isHere = !anew && here !== undefined && (this.links || sameJson(here, value));
    const given = isHere ? name : freeName(name, this.taken.get(section)!);
    if (!isHere) this.ops.push({ op: 'insert', path: [section, given], value });
    names.set(name, given);
    return given;
  }

  /** @param ids The node ids that are taken where it is going. */
  withMaterials(entry: JsonObject, ids?: Set<unknown>): JsonObject {
    const { id, material, shapes } = entry as {
      id?: string;
      material?: string;
      shapes?: JsonObject[];
    };
    return {
      ...entry,
      ...(ids && id !== undefined && { id: freeName(id, ids) }),
      ...(material !== undefined && { material: this.named('materials', material) }),
      ...(shapes && { shapes: shapes.map((node) => this.withMaterials(node, ids)) }),
    };
  }
}

/** As it would be written with no parent, and still be where it is. */
function orphaned(world: JsonObject, path: KeyPath): JsonObject {
  const entry = entryAt(world, path)!;
  const frame = frameOf(world, parentPathOf(world, path));
  if (nodeAddressOf(path)) return applyOps(entry, reframing([], entry, frame, IDENTITY) ?? []);
  const alone = { ...entry, parent: undefined, slot: undefined };
  if (path[0] !== 'lights') return applyOps(alone, reframing([], entry, frame, IDENTITY) ?? []);
  const { position, direction } = entry as { position?: Vector; direction?: Vector };
  return {
    ...alone,
    position: position && mapPoint(frame, position),
    direction: direction && mapDirection(frame, direction),
  };
}

/** Without the slots that the creation which takes it lacks. */
function withSlotsAmong(node: JsonObject, slots: object): JsonObject {
  const { slot, shapes } = node as { slot?: string; shapes?: JsonObject[] };
  return {
    ...node,
    ...(slot !== undefined && !Object.hasOwn(slots, slot) && { slot: undefined }),
    ...(shapes && { shapes: shapes.map((inner) => withSlotsAmong(inner, slots)) }),
  };
}

function appended(targets: Targets, list: KeyPath, values: readonly unknown[]): Op[] {
  const { length } = (targets.at(list) ?? []) as unknown[];
  return values.map((value, i) => ({ op: 'insert', path: [...list, length + i], value }));
}

/** @param ids The new one of each copied placement. */
function placementOps(
  targets: Targets,
  { world, paths }: Clipping,
  intake: Intake,
  ids: ReadonlyMap<unknown, number>,
): Op[] {
  const copies = paths.filter(isPlacementPath).map((path) => {
    const parent = ids.get(entryAt(world, path)!.parent);
    const entry = parent === undefined ? orphaned(world, path) : entryAt(world, path)!;
    const creation = intake.named('creations', entry.creation as string);
    return { ...entry, id: ids.get(entry.id), parent, creation };
  });
  return appended(targets, ['placements'], copies);
}

function nodeOps(
  targets: Targets,
  { world, paths }: Clipping,
  intake: Intake,
  into?: KeyPath,
): Op[] {
  const chosen = paths.filter((path) => nodeAddressOf(path));
  if (chosen.length === 0) return [];
  const home = chosen[0].slice(0, 2);
  if (!into && !targets.at(home))
    targets.refuse(
      'shapes need a creation to go into. Enter one first, or name it: world.paste INTO',
    );
  const list = shapesOf(targets, into ?? home);
  const slots = targets.at([...list.slice(0, 2), 'slots']) ?? {};
  const ids = new Set<unknown>();
  eachNode(targets.at(list.slice(0, 2)), [], ({ id }) => ids.add(id));
  const copies = chosen.map((path) => {
    const materials = lineageOf(world, path).map((at) => childOf(entryAt(world, at), 'material'));
    const material = materials.find((name) => name !== undefined);
    return intake.withMaterials(withSlotsAmong({ ...orphaned(world, path), material }, slots), ids);
  });
  return appended(targets, list, copies);
}

export interface Pasting {
  /** The creation or group that takes the nodes. By default, the creation that they came from. */
  readonly into?: KeyPath;
  /** Whether they come from this world, so that copies link to its creations and materials. */
  readonly isOwn: boolean;
}

export function pasting(targets: Targets, clipping: Clipping, { into, isOwn }: Pasting): Plan {
  const { world, paths } = clipping;
  const intake = new Intake(targets, world, isOwn);
  const nextId = newIds(targets.edited.placements.entries);
  const ids = new Map(
    paths.filter(isPlacementPath).map((path) => [entryAt(world, path)!.id, nextId()]),
  );
  const copyOf = (path: KeyPath): JsonObject => {
    const entry = entryAt(world, path)!;
    if (entry.parent === undefined) return entry;
    return ids.has(entry.parent)
      ? { ...entry, parent: ids.get(entry.parent) }
      : orphaned(world, path);
  };
  const lists = RIDING_LISTS.filter((list) => paths.some(([top]) => top === list));
  const entriesOf = (list: string): unknown[] => paths.filter(([top]) => top === list).map(copyOf);
  const named = paths
    .filter((path) => path.length === 2 && typeof path[1] === 'string' && !isViewPath(path))
    .map(([section, name]) => [section, intake.named(String(section), String(name), isOwn)]);
  const views = viewCopies(paths.filter(isViewPath), {
    from: world,
    into: targets.written,
    isOwn,
    ids,
  });
  const items = [
    ...placementOps(targets, clipping, intake, ids),
    ...nodeOps(targets, clipping, intake, into),
    ...lists.flatMap((list) => appended(targets, [list], entriesOf(list))),
  ];
  const sections = lists
    .filter((list) => !targets.at([list]))
    .map((list): Op => ({ op: 'set', path: [list], value: [] }));
  // Placements first: a new creation must not be among the implicit ones that they write out.
  return {
    ops: [...sections, ...items, ...intake.ops, ...views.ops],
    made: [...items.map(({ path }) => path), ...named, ...views.made],
  };
}
