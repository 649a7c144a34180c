/**
 * Hollows a placement behind its doors, for the simulation alone. The placement gets a creation of its own, from
 * whose solids a box is subtracted. A collider cannot be cut, so one that is in the way becomes a shape first.
 */
import { type Division, divisionsOf, isUnbaked } from '../../document/bake-groups';
import { isGroup, type NodeEntry, nodeSchema } from '../../document/node-schema';
import type { Placed } from '../../document/placements';
import type { ColliderEntry } from '../../document/play/collider';
import type { Creation, World } from '../../document/schema';
import { affineOf, compose, inverse } from '../../geometry/affine';
import { magnitude, normalized, type Vector } from '../../geometry/vector';
import { activeColliders, boundsOf, compileCollider, fieldCollides } from '../colliders';
import type { Door } from './doors';

/** In metres. It is slight, so the floor before a portal that is sunk into it stays whole. */
const FRONT = 0.02;

/** In its creation's frame, at rest. */
interface Cut {
  readonly slot: string | undefined;
  readonly size: Vector;
  readonly position: Vector;
  readonly rotation: Door['opening']['rotation'];
}

export interface Hollow {
  /** Its field is all that collides, but for the colliders that are not `replaced`. */
  readonly creation: Creation;
  /** Indices into the first creation's `colliders`. */
  readonly replaced: ReadonlySet<number>;
}

/** @param height The players'. One stays upright, so its centre reaches a level door long after its feet or its head. */
export function depthOf({ depth }: Door, normal: Vector, height: number): number {
  return depth && depth + (Math.abs(normal[1]) * height) / 2;
}

function cutOf(door: Door, { toWorld }: Placed, height: number): Cut {
  const { size, rotation, slot } = door.opening;
  const own = affineOf(door.opening);
  const { z } = compose(toWorld, own);
  const [front, back] = [FRONT, depthOf(door, normalized(z), height)].map(
    (metres) => metres / magnitude(z),
  );
  const { origin } = compose(own, affineOf({ position: [0, 0, (front - back) / 2] }));
  return { slot, size: [...size, front + back], position: origin, rotation };
}

function shapeLike(entry: object, blend = 'union'): NodeEntry {
  const plain = nodeSchema.parse({ shape: 'box', size: [1, 1, 1], blend });
  return { ...plain, ...entry, slot: undefined };
}

function meets(cut: Cut, collider: ColliderEntry): boolean {
  const { min, max } = boundsOf(compileCollider(collider, inverse(affineOf(cut))));
  return (
    cut.slot === collider.slot &&
    cut.size.every((side, i) => min[i] < side / 2 && max[i] > -side / 2)
  );
}

/** An unbaked mesh has no inside to cut. It only gets back what made it a solid of its own. */
function unbaked(node: NodeEntry, division: Division): NodeEntry {
  if (isGroup(node)) return { ...node, shapes: [unbaked(node.shapes[0], division)] };
  return { ...node, name: division.group, slot: division.slot };
}

function hollowed(whole: Creation, cuts: readonly Cut[]): Hollow {
  const cuttersOf = (slot: string | undefined): NodeEntry[] =>
    cuts.flatMap((cut) => (cut.slot === slot ? shapeLike(cut, 'subtract') : []));
  const apart = (name: string, slot: string | undefined, solid: Creation): NodeEntry => ({
    name,
    slot,
    bake: { cell: solid.cell },
    shapes: [...solid.shapes, ...cuttersOf(slot)],
  });
  const solids = (fieldCollides(whole) ? divisionsOf(whole) : []).flatMap((division) => {
    const { group, slot, solid } = division;
    if (group === undefined) return [...solid.shapes, ...cuttersOf(undefined)];
    return isUnbaked(solid) ? unbaked(solid.shapes[0], division) : apart(group, slot, solid);
  });
  const inTheWay = [...activeColliders(whole).entries()].filter(([, collider]) =>
    cuts.some((cut) => meets(cut, collider)),
  );
  const colliders = inTheWay.map(([index, collider]) =>
    apart(`collider ${index}`, collider.slot, { cell: whole.cell, shapes: [shapeLike(collider)] }),
  );
  return {
    creation: { ...whole, collision: 'field', shapes: [...solids, ...colliders] },
    replaced: new Set(inTheWay.map(([index]) => index)),
  };
}

/** Keeps each hollow while its creation and its doors stay, so that an edit elsewhere compiles nothing. */
export class Hollows {
  private known = new Map<number, { whole: Creation; cuts: string; hollow: Hollow }>();

  /** By placement. */
  of(
    { creations }: World,
    placed: readonly Placed[],
    doors: readonly Door[],
    height: number,
  ): Map<number, Hollow> {
    const deep = doors.filter(({ depth, opening }) => depth > 0 && opening.parent !== undefined);
    const parents = new Set(deep.map(({ opening }) => opening.parent));
    const { known } = this;
    this.known = new Map();
    for (const parent of parents.size > 0 ? placed.filter(({ id }) => parents.has(id)) : []) {
      const whole = creations[parent.entry.creation];
      const own = deep.filter(({ opening }) => opening.parent === parent.id);
      const list = own.map((door) => cutOf(door, parent, height));
      const [cuts, last] = [JSON.stringify(list), known.get(parent.id)];
      const isSame = last?.whole === whole && last.cuts === cuts;
      this.known.set(parent.id, isSame ? last : { whole, cuts, hollow: hollowed(whole, list) });
    }
    return new Map([...this.known].map(([id, { hollow }]) => [id, hollow]));
  }
}
