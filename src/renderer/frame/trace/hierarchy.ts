/**
 * A view's triangles in the trees that rays walk. It is built between frames, a few milliseconds at a
 * time, and until then the last one serves. A piece's tree lasts as long as the piece, so an edit builds
 * only those of the pieces that it replaced.
 */
import { areSame } from '../../../shared/causes';
import { mapPoint } from '../../../shared/geometry/affine';
import { type Box, centreOf, mapBox, sizeOf } from '../../../shared/geometry/box';
import { magnitude } from '../../../shared/geometry/vector';
import { messageOf, Refusal } from '../../../shared/refusal';
import { inSlices, type Work } from '../../../shared/work';
import type { Content } from '../content';
import type { Choice } from '../scene/shown';
import { changeBetween } from './cut';
import { offerGlow, type PlacedGlow } from './glows';
import { type PieceTree, treeOfPiece } from './piece-tree';
import { changesBetween, type PlacedTree, placedTreeOf, withDeparted } from './placed';
import { Shelf } from './shelf';
import { directoryOf, type Solid, solidsOf, type TracedPiece } from './solids';

const SLICE_MS = 4;

/** That are read back from the GPU at once. */
const MOST_TRIANGLES_READ = 1_000_000;

/** The shaders bind this many buffers of meshes. */
const MOST_PAGES = 2;

const NOBODY: ReadonlySet<number> = new Set();

/** What is on the shelf. */
export interface Laid {
  /** The meshes' version, for which its addresses hold. */
  readonly version: number;
  readonly placements: readonly [address: number, firstLeaf: number];
  readonly creations: number;
  readonly glows: readonly PlacedGlow[];
  /** Of all creations, each counted once. */
  readonly triangles: number;
}

export class Hierarchy {
  readonly shelf: Shelf;
  /** Why there is none. */
  fault: string | undefined;

  private latest: Laid | undefined;
  private changes: Box[] = [];
  private solids: readonly (Solid | undefined)[] = [];
  private pieces = new Map<string, PieceTree>();
  private placed: { causes: unknown[]; tree: PlacedTree } | undefined;
  private departed = { ids: NOBODY, version: 0, turn: 0 };
  private wanted: { choice: Choice; ofPlaced: unknown[]; causes: unknown[] } | undefined;
  private building: Promise<void> | undefined;
  private readonly ended = new AbortController();

  constructor(
    device: GPUDevice,
    private readonly content: Content,
    private readonly onLaid: () => void,
  ) {
    this.shelf = new Shelf(device);
  }

  /** Nothing while the meshes have moved from under it. */
  get laid(): Laid | undefined {
    return this.latest?.version === this.content.geometries.version ? this.latest : undefined;
  }

  /** The posed placements that have left their places, and so the hierarchy. */
  get departedIds(): ReadonlySet<number> {
    return this.departed.ids;
  }

  get isBuilding(): boolean {
    return this.building !== undefined;
  }

  get hasChanges(): boolean {
    return this.changes.length > 0;
  }

  /** Around all that rays meet otherwise since this was last asked. */
  takeChanges(): Box[] {
    return this.changes.splice(0);
  }

  /** Starts to catch up with the content. */
  follow(choice: Choice): void {
    const { records, geometries, posing, library, look } = this.content;
    const { version, turn } = posing;
    if (version !== this.departed.version || turn !== this.departed.turn || !this.wanted) {
      const known = version === this.departed.version ? this.departed.ids : NOBODY;
      this.departed = { ids: withDeparted(known, this.content), version, turn };
    }
    const ofPlaced = [
      records.version,
      version,
      this.departed.ids,
      choice.hiddenGroups,
      choice.isolated,
    ];
    const ofSolids = [geometries.version, geometries.changes, look.materials.numbers];
    const emissions = library.means.map(({ emission }) => emission).join();
    const causes = [...ofPlaced, ...ofSolids, emissions];
    if (areSame(causes, this.wanted?.causes)) return;
    this.wanted = { choice, ofPlaced, causes };
    this.building ??= this.catchUp();
  }

  /** Resolves when it has all of the content, however that changes meanwhile. */
  async whole(choice: Choice): Promise<void> {
    for (this.follow(choice); this.building && !this.ended.signal.aborted; this.follow(choice))
      await this.building;
  }

  destroy(): void {
    this.ended.abort();
    this.shelf.table.destroy();
  }

  private async catchUp(): Promise<void> {
    // Not within the frame that asked.
    await Promise.resolve();
    for (let built; built !== this.wanted && !this.ended.signal.aborted;) {
      built = this.wanted;
      try {
        await this.build();
        this.fault = undefined;
      } catch (error) {
        [this.latest, this.fault] = [undefined, messageOf(error)];
      }
      if (built === this.wanted) this.building = undefined;
      if (!this.ended.signal.aborted) this.onLaid();
    }
  }

  private run<Result>(work: Work<Result>): Promise<Result> {
    return inSlices(work, SLICE_MS, async () => {
      await new Promise((rested) => setTimeout(rested));
      this.ended.signal.throwIfAborted();
    });
  }

  private async build(): Promise<void> {
    const { content, shelf } = this;
    const { choice, ofPlaced } = this.wanted!;
    const { solids, version } = await this.solidsWithTrees();
    const placed = areSame(ofPlaced, this.placed?.causes)
      ? this.placed!.tree
      : await this.run(placedTreeOf(content, choice, this.departed.ids));
    // A record may have come meanwhile, of a creation that was not known then.
    const padded = content.groups.names.map((_, group) => solids[group]);
    const treeOf = ({ key }: TracedPiece): PieceTree => this.pieces.get(key)!;
    const directory = await this.run(directoryOf(padded, treeOf));
    const { changes, glows } = await this.run(this.survey(padded, placed));

    const traced = solids.flatMap((solid) => solid?.pieces ?? []);
    this.pieces = new Map(traced.map((piece) => [piece.key, treeOf(piece)]));
    const blocks = [...this.pieces.values(), placed, directory].map(({ words }) => words);
    this.ended.signal.throwIfAborted();
    shelf.lay(blocks, () => directory.link((block) => shelf.addressOf(block)));
    [this.solids, this.placed] = [solids, { causes: ofPlaced, tree: placed }];
    this.changes = this.changes.concat(changes);
    this.latest = {
      version,
      placements: [shelf.addressOf(placed.words), placed.firstLeaf],
      creations: shelf.addressOf(directory.words),
      glows,
      triangles: traced.reduce((sum, { node }) => sum + node.triangles, 0),
    };
  }

  /** A view keeps no copy of its meshes, so those that have no tree yet are read back. */
  private async solidsWithTrees(): Promise<{ solids: (Solid | undefined)[]; version: number }> {
    const { geometries } = this.content;
    for (;;) {
      if (geometries.pages.length > MOST_PAGES)
        throw new Refusal(`its meshes fill more than ${MOST_PAGES} of this GPU's buffers`);
      const [solids, { version }] = [solidsOf(this.content), geometries];
      const missing = solids
        .flatMap((solid) => solid?.pieces ?? [])
        .filter(({ key }) => !this.pieces.has(key));
      let triangles = 0;
      const some = missing.filter(
        ({ node }, i) => (triangles += node.triangles) <= MOST_TRIANGLES_READ || i === 0,
      );
      const contents = await geometries.read(some.map(({ node }) => node.piece));
      await this.run(this.plant(some, contents));
      if (some.length === missing.length) return { solids, version };
    }
  }

  private *plant(pieces: readonly TracedPiece[], contents: readonly Uint32Array[]): Work<void> {
    for (const [i, { key, node, glowing }] of pieces.entries())
      this.pieces.set(key, yield* treeOfPiece(contents[i], node.triangles, glowing));
  }

  /** What differs from the last one in the world, and what glows there. */
  private *survey(
    solids: readonly (Solid | undefined)[],
    placed: PlacedTree,
  ): Work<{ changes: Box[]; glows: PlacedGlow[] }> {
    const changes = yield* changesBetween(this.placed?.tree, placed);
    const own = solids.map((solid, group) => {
      const glows: PlacedGlow[] = [];
      for (const { key, node } of solid?.pieces ?? [])
        for (const { bounds, area, material } of this.pieces.get(key)!.glows)
          offerGlow(glows, {
            centre: centreOf(bounds),
            radius: magnitude(sizeOf(bounds)) / 2,
            power: area * solid!.nits[node.part][material],
          });
      return { glows, change: changeBetween(this.solids[group]?.mesh, solid?.mesh) };
    });
    const glows: PlacedGlow[] = [];
    for (const { group, frame } of placed.byId.values()) {
      const { change } = own[group];
      if (change) changes.push(mapBox(frame, change));
      const scale = Math.max(magnitude(frame.x), magnitude(frame.y), magnitude(frame.z));
      for (const { centre, radius, power } of own[group].glows)
        offerGlow(glows, {
          centre: mapPoint(frame, centre),
          radius: scale * radius,
          power: scale * scale * power,
        });
      yield;
    }
    return { changes, glows };
  }
}
