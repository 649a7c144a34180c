/**
 * Parts a solid's glass from the rest. A shape that adds goes to the solid of its own kind of glass, or
 * to the opaque one. One that only cuts or paints goes to every solid that it comes after, so a bottle
 * is hollowed as anything else is.
 */
import { BLENDS, named } from '../field/registry';
import type { KeyPath } from './fault';
import { sameJson } from './json';
import { type GroupEntry, isGroup, type NodeEntry } from './node-schema';
import { materialsOf } from './palette';
import type { Creation, World } from './schema';

/** A creation, with the names of the glass materials that it uses. */
export type Glazed = Creation & { readonly glass?: readonly string[] };

/** A glass material's name, or none for all that is opaque. */
type Kind = string | undefined;

export interface KindSolid {
  readonly glass: Kind;
  readonly solid: Creation;
  /** From a path in `solid` to the same node's in what it was parted from. */
  readonly pathOf: (path: KeyPath) => KeyPath;
}

function glassNamesOf(materials: World['materials'] = {}): string[] {
  return Object.keys(materials).filter((name) => materials[name].glass);
}

export function haveSameGlass({ materials: ours }: World, { materials: theirs }: World): boolean {
  return ours === theirs || sameJson(glassNamesOf(ours), glassNamesOf(theirs));
}

const glazedOnes = new WeakMap<Creation, { materials: unknown; glazed: Glazed }>();

/** It stays the same object until the creation, or which of its materials are glass, changes. */
export function glazed(creation: Creation, materials: World['materials'] = {}): Glazed {
  const known = glazedOnes.get(creation);
  if (known?.materials === materials) return known.glazed;
  if (glassNamesOf(materials).length === 0) return creation;
  const glass = [...new Set(materialsOf(creation.shapes))].filter(
    (name): name is string => name !== undefined && materials[name]?.glass !== undefined,
  );
  const isSame = sameJson(glass, known?.glazed.glass);
  const made = glass.length === 0 ? creation : isSame ? known!.glazed : { ...creation, glass };
  glazedOnes.set(creation, { materials, glazed: made });
  return made;
}

function adds({ blend = 'union' }: NodeEntry): boolean {
  return named(BLENDS, 'blend', blend).adds;
}

/** For a list that nodes were left out of: where each of its own was. */
const places = new WeakMap<object, readonly number[]>();

/** What is left of a group keeps its identity, by which an edit is found. */
const remainders = new WeakMap<object, Map<string, object | undefined>>();

class Sieve {
  constructor(
    private readonly glass: readonly string[],
    private readonly kind: Kind,
  ) {}

  /** Nothing if nothing of this kind adds to it. */
  sift<Owner extends Creation | GroupEntry>(owner: Owner, inherited: Kind): Owner | undefined {
    const key = JSON.stringify([this.glass, this.kind, inherited]);
    if (!remainders.has(owner)) remainders.set(owner, new Map());
    const known = remainders.get(owner)!;
    if (!known.has(key)) known.set(key, this.remainderOf(owner, inherited));
    return known.get(key) as Owner | undefined;
  }

  private remainderOf(owner: Creation | GroupEntry, inherited: Kind): object | undefined {
    const { material, ...rest } = owner as GroupEntry;
    const own = this.kindOf(material, inherited);
    const [shapes, kept]: [NodeEntry[], number[]] = [[], []];
    let isWhole = true;
    owner.shapes.forEach((node, i) => {
      const isAdder = adds(node) && !node.hidden;
      const left = isAdder ? this.leftOf(node, own) : node;
      isWhole &&= left === node;
      if (!left || (!isAdder && shapes.length === 0)) return;
      shapes.push(left);
      kept.push(i);
    });
    if (shapes.length === 0) return undefined;
    if (isWhole && (material === undefined || own === this.kind)) return owner;
    // A cut would take the group's material, and show a face of the other kind.
    const remainder = { ...(own === this.kind ? owner : rest), shapes };
    places.set(remainder, kept);
    return remainder;
  }

  private leftOf(node: NodeEntry, inherited: Kind): NodeEntry | undefined {
    if (isGroup(node)) return this.sift(node, inherited);
    return this.kindOf(node.material, inherited) === this.kind ? node : undefined;
  }

  private kindOf(material: string | undefined, inherited: Kind): Kind {
    if (material === undefined) return inherited;
    return this.glass.includes(material) ? material : undefined;
  }
}

function pathBefore(solid: Creation, path: KeyPath): KeyPath {
  let owner: { readonly shapes?: readonly NodeEntry[] } | undefined = solid;
  return path.map((key) => {
    if (typeof key !== 'number' || !owner) return key;
    const place = places.get(owner)?.[key] ?? key;
    owner = owner.shapes?.[key] as GroupEntry | undefined;
    return place;
  });
}

/** The opaque solid comes first, if there is one. A solid of one kind is given as it is. */
export function solidsByKind(whole: Creation, glass: readonly string[]): KindSolid[] {
  const solids = [undefined, ...glass].flatMap((kind) => {
    const solid = new Sieve(glass, kind).sift(whole, undefined);
    return solid ? { glass: kind, solid, pathOf: (path: KeyPath) => pathBefore(solid, path) } : [];
  });
  if (solids.length > 1) return solids;
  return [{ glass: solids[0]?.glass, solid: whole, pathOf: (path) => path }];
}
