/**
 * Divides a creation into its solids: the main one, one for each node that stands apart, and
 * within each of those one for each kind of glass.
 * Each is written as a creation that says nothing of the others, so whatever bakes, stores or queries
 * a creation serves a bake group too, and an edit of one leaves the others' content as it was.
 */
import { JOINT_DEFAULTS } from '../field/joint';
import { BLENDS, named } from '../field/registry';
import { centreOf, sizeOf } from '../geometry/box';
import { quoted } from '../wording';
import type { KeyPath } from './fault';
import { freeName } from './fresh-name';
import { type Glazed, solidsByKind } from './glass-solids';
import { sameJson, valueAt } from './json';
import { type GroupEntry, holdsMembers, isGroup, type NodeEntry, standsApart } from './node-schema';
import type { Creation } from './schema';

/** A solid that bends. */
export interface Skin {
  /** In the creation's metres. */
  readonly width: number;
  /**
   * What each slot carries of it, as a solid in the creation's frame, at rest. The shapes in no
   * member come first, if there are any, and ride what the division rides.
   */
  readonly members: readonly { readonly slot: string | undefined; readonly solid: Creation }[];
}

export interface Division {
  /** Unique in its creation. Missing for the main solid. */
  readonly group: string | undefined;
  /** The material that it is made of, if that is glass. */
  readonly glass?: string;
  /** The motion slot that it rides: its own, or that of the nearest group around it with one. */
  readonly slot?: string;
  readonly skin?: Skin;
  /** From the creation to the group's node, or to the first of its glass. Empty for the main solid. */
  readonly path: KeyPath;
  /** This solid alone, in the creation's frame, with no `bake` key but an unbaked mesh's. */
  readonly solid: Creation;
  /** From a path in `solid` to the same node's path in the creation. */
  readonly pathOf: (path: KeyPath) => KeyPath;
}

const TRANSFORM_KEYS = ['position', 'rotation', 'scale'] as const;
const SHAPING_KEYS = [...TRANSFORM_KEYS, 'modifiers'] as const;

/** A solid that stands alone has no use for these, and so a change of one bakes nothing. */
const IDLE_KEYS = [
  'bake',
  'slot',
  'skin',
  ...Object.keys(JOINT_DEFAULTS),
  'id',
  'name',
  'folder',
  'locked',
];

/** All of a creation that its solids depend on. */
const SOLID_KEYS = ['cell', 'bounds', 'shapes', 'glass'];

function withKeys<T extends object>(node: T, isKept: (key: string) => boolean): T {
  return Object.fromEntries(Object.entries(node).filter(([key]) => isKept(key))) as T;
}

const isAmong = (keys: readonly string[], key: string): boolean => keys.includes(key);

const REMAINDERS = { plain: new WeakMap<object, object>(), inSkin: new WeakMap<object, object>() };

/**
 * What is left keeps its identity, by which an edit is found.
 * @param isInSkin Of the nodes in its list.
 */
function withoutGroups<Owner extends Creation | GroupEntry>(owner: Owner, isInSkin = false): Owner {
  const remainders = isInSkin ? REMAINDERS.inSkin : REMAINDERS.plain;
  if (!remainders.has(owner)) {
    const shapes: NodeEntry[] = [];
    for (const node of owner.shapes)
      if (!standsApart(node, isInSkin))
        shapes.push(isGroup(node) ? withoutGroups(node, isInSkin) : node);
    const isSame = owner.shapes.every((node, i) => node === shapes[i]);
    remainders.set(owner, isSame ? owner : { ...owner, shapes });
  }
  return remainders.get(owner) as Owner;
}

const unslotted = new WeakMap<NodeEntry, NodeEntry>();

function withoutSlots(node: NodeEntry): NodeEntry {
  if (!unslotted.has(node)) {
    const own = node.slot === undefined ? node : withKeys(node, (key) => key !== 'slot');
    unslotted.set(node, isGroup(own) ? { ...own, shapes: own.shapes.map(withoutSlots) } : own);
  }
  return unslotted.get(node)!;
}

/** Of a node that stands apart. A skin's solid says nothing of what its members ride. */
function ownPartOf(node: NodeEntry): NodeEntry {
  if (!isGroup(node)) return node;
  return node.skin ? withoutSlots(withoutGroups(node, true)) : withoutGroups(node);
}

function addsSolid(node: NodeEntry): boolean {
  if (node.hidden || !named(BLENDS, 'blend', node.blend ?? 'union').adds) return false;
  return !isGroup(node) || node.shapes.some(addsSolid);
}

/** @param rest From the node at `start`, in lists that the bake groups have been taken out of. */
function pathAmongGroups(creation: Creation, start: KeyPath, rest: KeyPath): KeyPath {
  const path = [...start];
  const isInSkin = (valueAt(creation, start) as GroupEntry).skin !== undefined;
  for (let depth = 1; depth < rest.length; depth += 2) {
    const { shapes } = valueAt(creation, path) as GroupEntry;
    let before = rest[depth] as number;
    path.push(
      'shapes',
      shapes.findIndex((node) => !standsApart(node, isInSkin) && before-- === 0),
    );
  }
  return path;
}

/**
 * The node within the frames of the groups around it.
 * @returns `depth`: how many of the lists around the node's own are not the creation's.
 */
function standingAlone(
  node: NodeEntry,
  around: readonly GroupEntry[],
): { shapes: NodeEntry[]; depth: number } {
  const material = [...around, node].findLast((each) => each.material !== undefined)?.material;
  const { bounds } = node.bake || {};
  const own = withKeys(
    ownPartOf(node),
    (key) =>
      (!isAmong(IDLE_KEYS, key) || (key === 'bake' && node.bake === false)) &&
      !(bounds && isAmong(TRANSFORM_KEYS, key)),
  );
  // An edit compiles an outermost node again, so a list that needs no group around it has none.
  const isBare = isGroup(own) && !bounds && material === undefined && Object.keys(own).length === 1;
  let shapes = isBare ? [...own.shapes] : [material === undefined ? own : { ...own, material }];
  let depth = isBare ? 0 : 1;
  const frames = around.map((each) => withKeys(each, (key) => isAmong(SHAPING_KEYS, key)));
  if (bounds) {
    const box = { shape: 'box', name: 'bounds', size: sizeOf(bounds), position: centreOf(bounds) };
    const transform = withKeys(node, (key) => isAmong(TRANSFORM_KEYS, key));
    shapes = [{ ...transform, shapes: [...shapes, { ...box, blend: 'intersect' }] }];
    depth++;
  }
  for (const frame of frames.toReversed()) {
    if (Object.keys(frame).length === 0) continue;
    shapes = [{ ...frame, shapes }];
    depth++;
  }
  return { shapes, depth };
}

/** The adding shapes of a list that ride one slot, within the frames of their groups. */
function ridersOf(
  nodes: readonly NodeEntry[],
  wanted: string | undefined,
  inherited?: string,
): NodeEntry[] {
  return nodes.flatMap((node): NodeEntry[] => {
    if (!addsSolid(node)) return [];
    const slot = node.slot ?? inherited;
    const plain = withKeys(node, (key) => !isAmong(IDLE_KEYS, key));
    if (!isGroup(node) || slotsIn(node.shapes).length === 0) return slot === wanted ? [plain] : [];
    const shapes = ridersOf(node.shapes, wanted, slot);
    return shapes.length > 0 ? [{ ...plain, shapes }] : [];
  });
}

function slotsIn(nodes: readonly NodeEntry[]): string[] {
  return nodes.flatMap((node) => [
    ...(node.slot === undefined ? [] : [node.slot]),
    ...(isGroup(node) ? slotsIn(node.shapes) : []),
  ]);
}

const skins = new WeakMap<object, { around: string; skin: Skin }>();

function skinOf(group: GroupEntry, around: readonly GroupEntry[], cell: number): Skin {
  const frames = [...around, group].map((each) =>
    withKeys(each, (key) => isAmong(SHAPING_KEYS, key)),
  );
  const context = JSON.stringify([frames, cell]);
  if (skins.get(group)?.around === context) return skins.get(group)!.skin;
  const list = withoutGroups(group, true).shapes;
  const members = [undefined, ...new Set(slotsIn(list))].flatMap((slot) => {
    const riders = ridersOf(list, slot);
    const shapes = frames.reduceRight((inner, frame) => [{ ...frame, shapes: inner }], riders);
    return riders.length > 0 ? { slot, solid: { cell, shapes } } : [];
  });
  const skin = { width: group.skin!.width, members };
  skins.set(group, { around: context, skin });
  return skin;
}

function groupsOf(creation: Creation): Division[] {
  const groups: Division[] = [];
  const names = new Set<string>();
  const visit = (
    owner: Creation | GroupEntry,
    at: KeyPath,
    around: GroupEntry[],
    isInSkin: boolean,
  ): void => {
    if (withoutGroups(owner, isInSkin) === owner) return;
    owner.shapes.forEach((node, i) => {
      const isApart = standsApart(node, isInSkin);
      if (node.hidden || (!isApart && !isGroup(node))) return;
      const path = [...at, 'shapes', i];
      if (isApart && addsSolid(ownPartOf(node))) {
        const { shapes, depth } = standingAlone(node, around);
        const cell = (node.bake || {}).cell ?? creation.cell;
        const slot = [...around, node].findLast((each) => each.slot !== undefined)?.slot;
        groups.push({
          group: freeName(node.name ?? node.id ?? (isGroup(node) ? 'group' : node.shape), names),
          path,
          ...(slot !== undefined && { slot }),
          ...(node.skin && isGroup(node) && { skin: skinOf(node, around, cell) }),
          solid: { cell, shapes },
          pathOf: (inner) => pathAmongGroups(creation, path, inner.slice(2 * depth)),
        });
      }
      if (isGroup(node)) visit(node, path, [...around, node], holdsMembers(node, isInSkin));
    });
  };
  visit(creation, [], [], false);
  return groups;
}

function partedFromGlass(whole: readonly Division[], kinds: readonly string[]): Division[] {
  const names = new Set(whole.map(({ group }) => group));
  return whole.flatMap((division) =>
    solidsByKind(division.solid, kinds).map(({ glass, solid, pathOf: inWhole }, i) => {
      const pathOf = (path: KeyPath): KeyPath => division.pathOf(inWhole(path));
      if (i === 0) return { ...division, glass, solid, pathOf };
      const group = freeName(division.group ? `${division.group} ${glass}` : glass!, names);
      return { ...division, group, glass, solid, pathOf, path: pathOf(firstShapeOf(solid)) };
    }),
  );
}

function firstShapeOf({ shapes: [first] }: Creation | GroupEntry): KeyPath {
  return ['shapes', 0, ...(isGroup(first) ? firstShapeOf(first) : [])];
}

const essences = new WeakMap<object, Glazed>();

/** Without its slots, clips and colliders. It stays the same object while only those change. */
function essenceOf(creation: Glazed): Glazed {
  if (Object.keys(creation).every((key) => isAmong(SOLID_KEYS, key))) return creation;
  const known = essences.get(creation.shapes);
  const isSame =
    known?.cell === creation.cell &&
    known.bounds === creation.bounds &&
    sameJson(known.glass, creation.glass);
  if (!isSame)
    essences.set(
      creation.shapes,
      withKeys(creation, (key) => isAmong(SOLID_KEYS, key)),
    );
  return essences.get(creation.shapes)!;
}

const divisions = new WeakMap<Creation, readonly Division[]>();

/**
 * The main solid comes first. One to which nothing adds is left out, unless that would leave none.
 * A creation with no bake groups is its own main solid.
 */
export function divisionsOf(whole: Glazed): readonly Division[] {
  const creation = divisions.has(whole) ? whole : essenceOf(whole);
  if (creation.glass && !divisions.has(creation)) {
    const { glass, ...plain } = creation;
    divisions.set(creation, partedFromGlass(divisionsOf(plain), glass));
  }
  if (!divisions.has(creation)) {
    const [solid, groups] = [withoutGroups(creation), groupsOf(creation)];
    const pathOf = (path: KeyPath): KeyPath =>
      solid === creation ? path : pathAmongGroups(creation, [], path);
    const hasMain = groups.length === 0 || solid.shapes.some(addsSolid);
    const main = { group: undefined, path: [], solid, pathOf };
    divisions.set(creation, hasMain ? [main, ...groups] : groups);
  }
  return divisions.set(whole, divisions.get(creation)!).get(whole)!;
}

/** If a division's solid is an unbaked mesh: the groups around it from the outside in, and then its node. */
export function unbakedChainOf({ shapes }: Creation | GroupEntry): NodeEntry[] | undefined {
  if (shapes.length !== 1) return undefined;
  const [node] = shapes;
  const rest = isGroup(node) ? unbakedChainOf(node) : node.bake === false ? [] : undefined;
  return rest && [node, ...rest];
}

/** Of a division's solid. Such a one has no field, and must not be compiled. */
export function isUnbaked(solid: Creation): boolean {
  return unbakedChainOf(solid) !== undefined;
}

/** How a shape's label ends. */
const LABELLED_PATH = /\((shapes\/\d+(?:\/shapes\/\d+)*)\)/g;

/** A message about a division's `solid`, with the group's name and the paths that the file has. */
export function aboutDivision({ group, path, solid, pathOf }: Division, message: string): string {
  const retold = message.replace(LABELLED_PATH, (whole, pointer: string) => {
    const inner = pointer.split('/').map((key, i) => (i % 2 === 0 ? key : Number(key)));
    return valueAt(solid, inner) === undefined ? whole : `(${pathOf(inner).join('/')})`;
  });
  return group === undefined
    ? retold
    : `${isUnbaked(solid) ? 'unbaked mesh' : 'bake group'} ${quoted(group)} (${path.join('/')}): ${retold}`;
}
