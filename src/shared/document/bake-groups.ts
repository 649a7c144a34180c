/**
 * Divides a creation into its solids: the main one, one for each node that has a `bake` key, and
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
import { valueAt } from './json';
import { type GroupEntry, isGroup, type NodeEntry } from './node-schema';
import type { Creation } from './schema';

export interface Division {
  /** Unique in its creation. Missing for the main solid. */
  readonly group: string | undefined;
  /** The material that it is made of, if that is glass. */
  readonly glass?: string;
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
const IDLE_KEYS = ['bake', ...Object.keys(JOINT_DEFAULTS), 'id', 'name', 'folder', 'locked'];

function withKeys<T extends object>(node: T, isKept: (key: string) => boolean): T {
  return Object.fromEntries(Object.entries(node).filter(([key]) => isKept(key))) as T;
}

const isAmong = (keys: readonly string[], key: string): boolean => keys.includes(key);

const remainders = new WeakMap<object, object>();

/** What is left keeps its identity, by which an edit is found. */
function withoutGroups<Owner extends Creation | GroupEntry>(owner: Owner): Owner {
  if (!remainders.has(owner)) {
    const shapes: NodeEntry[] = [];
    for (const node of owner.shapes)
      if (node.bake === undefined) shapes.push(isGroup(node) ? withoutGroups(node) : node);
    const isSame = owner.shapes.every((node, i) => node === shapes[i]);
    remainders.set(owner, isSame ? owner : { ...owner, shapes });
  }
  return remainders.get(owner) as Owner;
}

function addsSolid(node: NodeEntry): boolean {
  if (node.hidden || !named(BLENDS, 'blend', node.blend ?? 'union').adds) return false;
  return !isGroup(node) || node.shapes.some(addsSolid);
}

/** @param rest From the node at `start`, in lists that the bake groups have been taken out of. */
function pathAmongGroups(creation: Creation, start: KeyPath, rest: KeyPath): KeyPath {
  const path = [...start];
  for (let depth = 1; depth < rest.length; depth += 2) {
    const { shapes } = valueAt(creation, path) as GroupEntry;
    let before = rest[depth] as number;
    path.push(
      'shapes',
      shapes.findIndex(({ bake }) => bake === undefined && before-- === 0),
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
    isGroup(node) ? withoutGroups(node) : node,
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

function groupsOf(creation: Creation): Division[] {
  const groups: Division[] = [];
  const names = new Set<string>();
  const visit = (owner: Creation | GroupEntry, at: KeyPath, around: GroupEntry[]): void => {
    if (withoutGroups(owner) === owner) return;
    owner.shapes.forEach((node, i) => {
      if (node.hidden || (node.bake === undefined && !isGroup(node))) return;
      const path = [...at, 'shapes', i];
      if (node.bake !== undefined && addsSolid(isGroup(node) ? withoutGroups(node) : node)) {
        const { shapes, depth } = standingAlone(node, around);
        groups.push({
          group: freeName(node.name ?? node.id ?? (isGroup(node) ? 'group' : node.shape), names),
          path,
          solid: { cell: (node.bake || {}).cell ?? creation.cell, shapes },
          pathOf: (inner) => pathAmongGroups(creation, path, inner.slice(2 * depth)),
        });
      }
      if (isGroup(node)) visit(node, path, [...around, node]);
    });
  };
  visit(creation, [], []);
  return groups;
}

function partedFromGlass(whole: readonly Division[], kinds: readonly string[]): Division[] {
  const names = new Set(whole.map(({ group }) => group));
  return whole.flatMap((division) =>
    solidsByKind(division.solid, kinds).map(({ glass, solid, pathOf: inWhole }, i) => {
      const pathOf = (path: KeyPath): KeyPath => division.pathOf(inWhole(path));
      if (i === 0) return { ...division, glass, solid, pathOf };
      const group = freeName(division.group ? `${division.group} ${glass}` : glass!, names);
      return { group, glass, solid, pathOf, path: pathOf(firstShapeOf(solid)) };
    }),
  );
}

function firstShapeOf({ shapes: [first] }: Creation | GroupEntry): KeyPath {
  return ['shapes', 0, ...(isGroup(first) ? firstShapeOf(first) : [])];
}

const divisions = new WeakMap<Creation, readonly Division[]>();

/**
 * The main solid comes first. One to which nothing adds is left out, unless that would leave none.
 * A creation with no bake groups is its own main solid.
 */
export function divisionsOf(creation: Glazed): readonly Division[] {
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
  return divisions.get(creation)!;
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
