/** A creation's shapes, as messages speak of them. */
import type { Source } from '../field/program';
import { BLENDS, named } from '../field/registry';
import { centreOf, sizeOf } from '../geometry/box';
import { quoted } from '../wording';
import { type GroupEntry, isGroup, type NodeEntry, type ShapeEntry } from './node-schema';
import type { Creation } from './schema';

/** Of a list of nodes. */
export interface Place {
  readonly pointer: string;
  /** The name of the nearest named group around it. */
  readonly group: string | undefined;
}

export const OUTERMOST: Place = { pointer: 'shapes', group: undefined };

const BOUNDS_LABEL = "the creation's bounds";
const boundsNodes = new WeakMap<object, ShapeEntry>();

/** The outermost list. `bounds` end it, as a box that is the same object while they are. */
export function listOf({ shapes, bounds }: Creation): readonly NodeEntry[] {
  if (!bounds) return shapes;
  if (!boundsNodes.has(bounds)) {
    const box = { shape: 'box', size: sizeOf(bounds), position: centreOf(bounds) };
    boundsNodes.set(bounds, { ...box, blend: 'intersect', label: BOUNDS_LABEL });
  }
  return shapes.concat(boundsNodes.get(bounds)!);
}

export function placeWithin(node: GroupEntry, { pointer, group }: Place, index: number): Place {
  return { pointer: `${pointer}/${index}/shapes`, group: node.name ?? node.id ?? group };
}

export function labelOf(node: ShapeEntry, { pointer, group }: Place, index: number): string {
  if (node.label === BOUNDS_LABEL) return BOUNDS_LABEL;
  const name = node.name ?? node.id;
  const within = group === undefined ? '' : ` in ${quoted(group)}`;
  return `${node.shape}${name === undefined ? within : ` ${quoted(name)}`} (${pointer}/${index})`;
}

/** The `sources` of a list's program, with no compiling. An edit changes their numbers but not their nodes. */
export class Sources {
  readonly nodes: (ShapeEntry | undefined)[] = [undefined];

  private readonly numbers = new Map<ShapeEntry | undefined, number>([[undefined, 0]]);
  private readonly details: { place: Place; index: number; cuts: boolean }[] = [];

  constructor(list: readonly NodeEntry[]) {
    this.add(list, OUTERMOST, false);
  }

  numberOf(node: ShapeEntry | undefined): number | undefined {
    return this.numbers.get(node);
  }

  at(number: number): Source {
    const node = this.nodes[number];
    if (!node) return { label: 'a shape', cuts: false };
    const { place, index, cuts } = this.details[number - 1];
    return { label: labelOf(node, place, index), cuts };
  }

  private add(list: readonly NodeEntry[], place: Place, inCutter: boolean): void {
    for (let index = 0; index < list.length; index++) {
      const node = list[index];
      if (node.hidden) continue;
      const cuts = inCutter || !named(BLENDS, 'blend', node.blend ?? 'union').adds;
      if (isGroup(node)) {
        this.add(node.shapes, placeWithin(node, place, index), cuts);
        continue;
      }
      this.numbers.set(node, this.nodes.push(node) - 1);
      this.details.push({ place, index, cuts });
    }
  }
}
