/** Makes each world's loan: the default figure, and from the start whatever could come in through a portal. */
import { relative, sep } from 'node:path';

import { areSame } from '../../shared/causes';
import { sameJson } from '../../shared/document/json';
import { isGroup, type NodeEntry } from '../../shared/document/node-schema';
import { paletteOf } from '../../shared/document/palette';
import { readWorld } from '../../shared/document/read';
import type { Creation, Material, World } from '../../shared/document/schema';
import { mapsOf } from '../../shared/materials/maps';
import { HOME } from '../../shared/views/faces';
import { pathOfName } from '../assets/named-file';
import { readText } from '../files';
import { FIGURE_WORLD } from '../paths';
import { familiesOf } from './families';
import { type Goods, Loan } from './loan';
import type { Reached, ReachedWorld } from './reached';

export const DEFAULT_FIGURE = 'kiln:figure';

/** What a creation or a material of one world is called in another. */
export function nameIn(world: string, native: string, name: string): string {
  return world === native ? name : lentName(native, name);
}

const lentName = (native: string, name: string): string => `kiln:${native}:${name}`;

/** With its files named from another folder. */
function rebased(material: Material, from: string, to: string): Material {
  const { texture, shader } = material;
  const moved = (file: string): string => relative(to, pathOfName(from, file)).replaceAll(sep, '/');
  const maps = Object.fromEntries(mapsOf(texture).map(({ key, file }) => [key, moved(file)]));
  return {
    ...material,
    ...(texture && { texture: { ...texture, ...maps } }),
    ...(shader?.file && { shader: { ...shader, file: moved(shader.file) } }),
  };
}

let defaults: Promise<World> | undefined;

export class Wardrobe {
  /** By the world that they are from. A part keeps its identity, by which a bakery finds an edit. */
  private readonly renamed = new Map<string, WeakMap<object, object>>();
  private loans = new Map<string, Loan>();

  private constructor(private readonly defaults: World) {}

  static async load(): Promise<Wardrobe> {
    defaults ??= readText(FIGURE_WORLD).then((text) => readWorld(FIGURE_WORLD, text));
    return new Wardrobe(await defaults);
  }

  /** By the world's key. One that has not changed is the same object. */
  loansTo(reached: Reached, hasPlayers: boolean): ReadonlyMap<string, Loan> {
    const figuresOf = (
      key: string,
      { document: { play, characters = {} } }: ReachedWorld,
    ): string[] =>
      [...(hasPlayers && key === HOME ? [play?.player] : []), ...Object.values(characters)].map(
        (traits) => traits?.figure ?? DEFAULT_FIGURE,
      );
    const loans = [...reached].map(([key, borrower]): [string, Loan] => {
      const figures = figuresOf(key, borrower);
      const { creations = {}, materials = {} } = figures.includes(DEFAULT_FIGURE)
        ? this.defaults
        : {};
      const goods = { creations: { ...creations }, materials: { ...materials } };
      for (const [native, lender] of reached)
        if (native !== key) this.lend(goods, native, lender, borrower, figuresOf(native, lender));
      return [
        key,
        this.loanOf(key, goods, [...new Set([...figures, ...Object.keys(goods.creations)])]),
      ];
    });
    return (this.loans = new Map(loans));
  }

  private loanOf(key: string, goods: Goods, shown: readonly string[]): Loan {
    const known = this.loans.get(key);
    const isSame =
      known &&
      areSame(shown, known.shown) &&
      areSame(Object.values(goods.creations), Object.values(known.goods.creations)) &&
      sameJson(goods.materials, known.goods.materials);
    return isSame ? known : new Loan(goods, shown);
  }

  private lend(
    goods: Goods,
    native: string,
    { document, placed, host }: ReachedWorld,
    borrower: ReachedWorld,
    figures: readonly string[],
  ): void {
    const bodies = [...familiesOf(placed).values()].flat().map(({ entry }) => entry.creation);
    const creations = { ...this.defaults.creations, ...document.creations };
    const materials = { ...this.defaults.materials, ...document.materials };
    const [from, to] = [host.files.folder, borrower.host.files.folder];
    for (const name of new Set([...figures, ...bodies])) {
      goods.creations[lentName(native, name)] = this.withLentNames(creations[name], native);
      for (const material of paletteOf(creations[name].shapes))
        if (material !== undefined)
          goods.materials[lentName(native, material)] = rebased(materials[material], from, to);
    }
  }

  private withLentNames<Part extends Creation | NodeEntry>(part: Part, native: string): Part {
    const known = this.renamed.get(native) ?? this.renamed.set(native, new WeakMap()).get(native)!;
    if (!known.has(part)) {
      const node = part as NodeEntry;
      known.set(part, {
        ...part,
        ...(node.material !== undefined && { material: lentName(native, node.material) }),
        ...(isGroup(node) && {
          shapes: node.shapes.map((each) => this.withLentNames(each, native)),
        }),
      });
    }
    return known.get(part) as Part;
  }
}
