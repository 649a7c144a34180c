/** The parts of a world's placements, found by place. */
import { glazed } from '../document/glass-solids';
import type { Placed } from '../document/placements';
import type { World } from '../document/schema';
import { type Affine, toMatrix } from '../geometry/affine';
import type { Box } from '../geometry/box';
import { quoted } from '../wording';
import { METRE } from './answers';
import { BoxTree } from './box-tree';
import { CreationSolids } from './creation-solids';
import type { Part } from './part';

/** In raw units: how far a part can move before the index has to hear of it. */
const ROOM = METRE / 4;

export interface Entry {
  readonly part: Part;
  /** Its solid's place in its creation, and then its own among that solid's copies. */
  readonly rank: number;
  /** The last search that has met it. */
  search: number;
  /** By band. */
  boxes: Map<number, Box | undefined> | undefined;
}

/** More than a solid has copies. */
const RANKS = 2 ** 20;

/** Of a placement. */
interface Standing {
  readonly creation: CreationSolids;
  readonly toWorld: Affine;
  /** For each of the creation's solids. */
  readonly solids: { frame: Affine; entries: Entry[] }[];
}

function sameFrame(a: Affine, b: Affine): boolean {
  if (a === b) return true;
  const theirs = toMatrix(b);
  return toMatrix(a).every((value, i) => value === theirs[i]);
}

/** The order that settles ties. */
export function compared(a: Entry, b: Entry): number {
  return a.part.name.placement - b.part.name.placement || a.rank - b.rank;
}

export function boxOf(entry: Entry, band: number): Box | undefined {
  entry.boxes ??= new Map();
  if (!entry.boxes.has(band)) entry.boxes.set(band, entry.part.boxAt(band));
  return entry.boxes.get(band);
}

export class PartIndex {
  private creations = new Map<string, CreationSolids>();
  private standings = new Map<number, Standing>();
  /** By placement, and then by bake group. No group stands for all that have no frame of their own. */
  private readonly moved = new Map<number, Map<string | undefined, Affine>>();
  /** By band, each made when a query first reaches that far. */
  private readonly trees = new Map<number, BoxTree<Entry>>();

  get faults(): string[] {
    return [...this.creations].flatMap(([name, { faults }]) =>
      faults.map((fault) => `creation ${quoted(name)}: ${fault}`),
    );
  }

  update(document: World, placed: readonly Placed[]): void {
    const [creations, standings] = [this.creations, this.standings];
    [this.creations, this.standings] = [
      new Map<string, CreationSolids>(),
      new Map<number, Standing>(),
    ];
    for (const { id, entry, toWorld } of placed) {
      if (!this.creations.has(entry.creation)) {
        const known = creations.get(entry.creation);
        const now = glazed(document.creations[entry.creation], document.materials);
        // What was at fault may have been a file that has been read since.
        const isSame = known?.creation === now && known.faults.length === 0;
        this.creations.set(entry.creation, isSame ? known : new CreationSolids(now, known));
      }
      this.stand(id, this.creations.get(entry.creation)!, toWorld, standings.get(id));
      standings.delete(id);
    }
    for (const [id, { solids }] of standings) {
      for (const { entries } of solids) this.exchange(entries, []);
      this.moved.delete(id);
    }
  }

  move(id: number, frame: Affine | undefined, solid: string | undefined): void {
    const standing = this.standings.get(id);
    if (!standing) return;
    const frames = this.moved.get(id) ?? new Map<string | undefined, Affine>();
    this.moved.set(id, frames);
    if (frame) frames.set(solid, frame);
    else frames.delete(solid);
    this.stand(id, standing.creation, standing.toWorld, standing);
  }

  partsOf(id: number): Part[] {
    const solids = this.standings.get(id)?.solids ?? [];
    return solids.flatMap(({ entries }) => entries.map(({ part }) => part));
  }

  /** Of the boxes that hold every point within `band` of each part. */
  treeAt(band: number): BoxTree<Entry> {
    let tree = this.trees.get(band);
    if (tree) return tree;
    this.trees.set(band, (tree = new BoxTree(ROOM)));
    for (const { solids } of this.standings.values()) {
      for (const entry of solids.flatMap(({ entries }) => entries)) {
        const box = entry.part.boxAt(band);
        if (box) tree.add(entry, box, entry.part.ball?.());
      }
    }
    return tree;
  }

  private stand(
    id: number,
    creation: CreationSolids,
    toWorld: Affine,
    earlier: Standing | undefined,
  ): void {
    const frames = this.moved.get(id);
    const solids = creation.solids.map((solid, i) => {
      const own = frames?.get(solid.carrier);
      const frame = own ?? frames?.get(undefined) ?? toWorld;
      const before = earlier?.solids[i];
      if (before && earlier.creation === creation && sameFrame(before.frame, frame)) return before;
      const entries = solid
        .partsOf(id, frame)
        .map((part, copy) => ({ part, rank: i * RANKS + copy, search: 0, boxes: undefined }));
      this.exchange(before?.entries ?? [], entries);
      return { frame, entries };
    });
    for (const { entries } of earlier?.solids.slice(solids.length) ?? [])
      this.exchange(entries, []);
    this.standings.set(id, { creation, toWorld, solids });
  }

  private exchange(earlier: readonly Entry[], entries: readonly Entry[]): void {
    for (const [band, tree] of this.trees) {
      for (let i = 0; i < Math.max(earlier.length, entries.length); i++) {
        const box = entries[i]?.part.boxAt(band);
        const ball = entries[i]?.part.ball?.();
        if (!box) tree.delete(earlier[i]);
        else if (i < earlier.length) tree.replace(earlier[i], entries[i], box, ball);
        else tree.add(entries[i], box, ball);
      }
    }
  }
}
