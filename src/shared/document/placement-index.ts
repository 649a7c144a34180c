import { affineOf, compose } from '../geometry/affine';
import { movesItself } from '../motion/plan';
import { align, carried } from './align';
import { refuseFaults } from './fault';
import type { Identified, Placed } from './placements';
import { faultOfAncestry, faultsOfPlacements } from './references';

function tally(counts: Map<string, number>, name: string, step: number): void {
  const count = (counts.get(name) ?? 0) + step;
  if (count === 0) counts.delete(name);
  else counts.set(name, count);
}

/** Follows a world's placements, and checks and places again only those that a change reaches. */
export class PlacementIndex {
  /** In the document's order, hidden ones too. */
  entries: readonly Identified[] = [];
  /** The visible ones. One that a change did not reach stays the same object. */
  placed: readonly Placed[] = [];
  /** By creation: how many visible placements it has. */
  readonly copies = new Map<string, number>();

  /** Those that move by themselves or ride a slot, hidden ones too. */
  readonly moving = new Set<Identified>();

  private readonly byId = new Map<number, Identified>();
  private readonly children = new Map<number, Set<number>>();
  /** By creation: how many placements name it. */
  private readonly uses = new Map<string, number>();
  private readonly visible = new Map<number, Placed>();
  /** Parallel to `entries`. */
  private slots: readonly (Placed | undefined)[] = [];

  get(id: number): Identified | undefined {
    return this.byId.get(id);
  }

  /** Nothing if it is hidden. */
  placedAs(id: number): Placed | undefined {
    return this.visible.get(id);
  }

  /** These ids, and those of all that lie below them. */
  withDescendants(ids: Iterable<number>): Set<number> {
    const family = new Set(ids);
    for (const id of family) for (const child of this.children.get(id) ?? []) family.add(child);
    return family;
  }

  /** A refusal changes nothing. */
  advance(entries: readonly Identified[], creations: object): void {
    const alignment = align(this.entries, entries);
    const added = alignment.added.map((i) => entries[i]);
    const removed = alignment.removed.map((i) => this.entries[i]);
    const reached = this.exchange(removed, added, creations);
    if (!reached) refuseFaults(faultsOfPlacements(entries, new Set(Object.keys(creations))));
    if (!reached || entries === this.entries) return;

    for (const id of reached) this.unplace(id);
    const slots = carried(this.slots, alignment, (i) => this.place(entries[i]));
    if (reached.size > new Set([...added, ...removed].map(({ id }) => id)).size) {
      entries.forEach((entry, i) => {
        if (entry.parent !== undefined && reached.has(entry.id)) slots[i] = this.place(entry);
      });
    }
    this.entries = entries;
    this.slots = slots;
    this.placed =
      this.visible.size === slots.length
        ? (slots as Placed[])
        : slots.filter((slot) => slot !== undefined);
  }

  /** Gives the ids that the exchange reaches; or nothing, having undone it, if it leaves a fault. */
  private exchange(
    removed: readonly Identified[],
    added: readonly Identified[],
    creations: object,
  ): Set<number> | undefined {
    for (const entry of removed) this.forget(entry);
    const entered = added.filter((entry) => this.enter(entry));
    const reached = this.withDescendants([...removed, ...added].map(({ id }) => id));
    const hasSoundParents = (id: number): boolean =>
      !this.byId.has(id) || !faultOfAncestry(this.byId.get(id)!, this.byId);
    const isSound =
      entered.length === added.length &&
      [...this.uses.keys()].every((name) => Object.hasOwn(creations, name)) &&
      [...reached].every(hasSoundParents);
    if (isSound) return reached;
    for (const entry of entered) this.forget(entry);
    for (const entry of removed) this.enter(entry);
    return undefined;
  }

  /** Gives false if the id is taken. */
  private enter(entry: Identified): boolean {
    const { id, parent, creation } = entry;
    if (this.byId.has(id)) return false;
    if (movesItself(entry) || entry.slot !== undefined) this.moving.add(entry);
    this.byId.set(id, entry);
    tally(this.uses, creation, 1);
    if (parent !== undefined)
      this.children.set(parent, (this.children.get(parent) ?? new Set<number>()).add(id));
    return true;
  }

  private forget(entry: Identified): void {
    const { id, parent, creation } = entry;
    this.moving.delete(entry);
    this.byId.delete(id);
    tally(this.uses, creation, -1);
    if (parent !== undefined) this.children.get(parent)!.delete(id);
  }

  private unplace(id: number): void {
    const placed = this.visible.get(id);
    if (placed) tally(this.copies, placed.entry.creation, -1);
    this.visible.delete(id);
  }

  private place(entry: Identified): Placed | undefined {
    const { id, parent } = entry;
    if (entry.hidden || this.visible.has(id)) return this.visible.get(id);
    const outer = parent === undefined ? undefined : this.place(this.byId.get(parent)!);
    if (parent !== undefined && !outer) return undefined;
    const toWorld = outer ? compose(outer.toWorld, affineOf(entry)) : affineOf(entry);
    const placed = { id, entry, toWorld };
    this.visible.set(id, placed);
    tally(this.copies, entry.creation, 1);
    return placed;
  }
}
