import type { LevelNode } from '../../shared/mesh/levels/hierarchy';
import type { Piece } from '../../shared/mesh/levels/piece';
import type { MeshChanges, SentPiece, WorldApi } from '../../shared/protocol/messages';
import type { Calls } from '../../shared/protocol/port';
import { messageOf } from '../../shared/refusal';
import { quoted } from '../../shared/wording';
import type { Bake } from '../bake/bake';
import type { Host } from '../host';
import { type Forest, shownMeshOf } from './shown-mesh';
import { skinnedNodes } from './skinned-nodes';

/** What a view takes in without stalling. */
const BYTES_PER_MESSAGE = 16 * 2 ** 20;

/** Counting every copy. A mesh with no levels yet is held back if it would draw more triangles. */
const MOST_UNREFINED = 10_000_000;

/** All of a forest that a view is told of. */
const LOOK = ['nodes', 'glass', 'slot', 'skin'] as const;

function asSent(forest: Forest): Forest {
  return forest.skin ? { ...forest, nodes: skinnedNodes(forest.nodes, forest.skin) } : forest;
}

/** Keeps one view's meshes in step with the bakes. It sends each piece once. */
export class MeshFeed {
  /** By part, as `shown` is: the forests that the view had no memory for, and why. */
  private refused = new Map<string, Forest & { cause: string }>();
  private shown = new Map<string, Forest>();
  private held = new Map<Piece, number>();
  private piecesSent = 0;
  private awaited: MeshChanges['awaited'] | undefined;
  private readonly refining = new Map<Bake, Promise<void>>();
  /** By part, of those that cannot be shown without levels: the bake whose levels were last asked for. */
  private readonly heavy = new Map<string, Bake>();

  /** @param onRefined A bake's levels have become whole. */
  constructor(
    private readonly host: Host,
    private readonly view: Calls<WorldApi>,
    private readonly onRefined: () => void,
  ) {}

  get problems(): string[] {
    return [...this.refused.values()].map(({ creation, group, cause }) => {
      const part = group === undefined ? '' : `bake group ${quoted(group)} of `;
      return `${part}creation ${quoted(creation)} cannot be shown: ${cause}. Raise its "cell".`;
    });
  }

  /** Whether the view is watching a first bake land chunk by chunk. */
  get isStreaming(): boolean {
    return [...this.shown.values()].some(({ bake }) => !bake.isWhole && bake.state === 'baking');
  }

  get isSettled(): boolean {
    return this.awaited === 'nothing';
  }

  /** Resolves when the levels that the last `send` asked for are whole. */
  async refined(): Promise<void> {
    await Promise.all(this.refining.values());
  }

  async send(): Promise<void> {
    const wanted = this.wanted();
    const awaited = this.host.bakery.progress
      ? 'chunks'
      : this.refining.size > 0
        ? 'levels'
        : 'nothing';
    const gone = [...this.shown].filter(([key]) => !wanted.has(key));
    // Room has been made, so what was refused may fit now.
    this.refused = new Map(
      [...this.refused].filter(
        ([key, { nodes }]) => gone.length === 0 && wanted.get(key)?.nodes === nodes,
      ),
    );
    const changed = new Set(gone.map(([, { creation }]) => creation));
    for (const [key] of gone) this.shown.delete(key);
    const outdated = [...wanted].filter(
      ([key, forest]) =>
        !this.refused.has(key) && LOOK.some((each) => forest[each] !== this.shown.get(key)?.[each]),
    );
    // Together they take fewer messages. If that fails, sending what each still lacks finds the one at fault.
    if (outdated.length > 1)
      await this.sendPieces(outdated.flatMap(([, forest]) => asSent(forest).nodes)).catch(
        () => undefined,
      );
    for (const [key, forest] of outdated) {
      try {
        await this.sendPieces(asSent(forest).nodes);
      } catch (error) {
        this.refused.set(key, { ...forest, cause: messageOf(error) });
        continue;
      }
      changed.add(forest.creation);
      this.shown.set(key, forest);
    }
    if (changed.size === 0 && awaited === this.awaited) return;
    if (changed.size > 0) this.forgetUnshown();
    this.awaited = awaited;
    await this.view.changeMeshes({ ...this.meshesOf(changed, [...wanted.keys()]), awaited });
  }

  /** @param keys Of all parts, in order. A creation goes to the view with all of its parts. */
  private meshesOf(
    creations: ReadonlySet<string>,
    keys: readonly string[],
  ): Omit<MeshChanges, 'awaited'> {
    const forests = new Map([...creations].map((creation) => [creation, [] as Forest[]]));
    for (const forest of keys.flatMap((key) => this.shown.get(key) ?? []))
      forests.get(forest.creation)?.push(asSent(forest));
    return {
      set: [...forests.values()].flatMap((all) => (all[0] ? shownMeshOf(all, this.held) : [])),
      removed: [...creations].filter((creation) => forests.get(creation)!.length === 0),
    };
  }

  private wanted(): Map<string, Forest> {
    const { bakery, edited } = this.host;
    const forests = new Map<string, Forest>();
    for (const name of this.heavy.keys()) if (!bakery.bakes.has(name)) this.heavy.delete(name);
    for (const { key: name, creation, group, glass, slot, skin, bake: newest } of bakery.bakes
      .parts) {
      let bake = bakery.shown(name);
      if (!bake?.facts || !bake.bounds) continue;
      const copies = edited.placements.copies.get(creation) ?? 1;
      if (bake.triangles * copies > MOST_UNREFINED) {
        bake = this.lastRefined(name, bake);
      } else {
        this.heavy.delete(name);
        // While a newer bake is on its way, levels would only take the threads from it.
        const isResting = bake.state !== 'baking' && newest.state !== 'baking';
        if (isResting) this.refine(bake, 'unless superseded');
      }
      const nodes = bake?.levels.forest;
      const forest =
        bake && nodes?.length
          ? { creation, group, glass, slot, skin, bake, nodes }
          : this.shown.get(name);
      if (forest) forests.set(name, forest);
    }
    return forests;
  }

  /** Sees one bake's levels through before it turns to the newest, so that a drag still shows. */
  private lastRefined(name: string, newest: Bake): Bake | undefined {
    const last = this.heavy.get(name);
    if (newest.levels.nodes || !last || !this.refining.has(last)) {
      this.heavy.set(name, newest);
      this.refine(newest);
    }
    return [newest, last].find((bake) => bake?.levels.nodes);
  }

  private refine(bake: Bake, priority?: 'unless superseded'): void {
    if (!bake.isWhole || bake.levels.nodes || this.refining.has(bake)) return;
    const refined = bake.refine(priority).then(() => {
      this.refining.delete(bake);
      this.onRefined();
    });
    // A failure stays, for whoever waits for the levels. The chunks are shown meanwhile.
    refined.catch(() => undefined);
    this.refining.set(bake, refined);
  }

  private async sendPieces(nodes: readonly LevelNode[]): Promise<void> {
    const lacking = [...new Set(nodes.map(({ piece }) => piece))].filter(
      (piece) => !this.held.has(piece),
    );
    for (let first = 0; first < lacking.length;) {
      const batch = new Map<Piece, SentPiece>();
      for (let bytes = 0; first < lacking.length && bytes < BYTES_PER_MESSAGE; first++) {
        batch.set(lacking[first], { id: ++this.piecesSent, words: lacking[first].words });
        bytes += lacking[first].words.byteLength;
      }
      await this.view.addPieces([...batch.values()]);
      for (const [piece, { id }] of batch) this.held.set(piece, id);
    }
  }

  /** As the view does, at each change of its meshes. */
  private forgetUnshown(): void {
    const held = new Map<Piece, number>();
    for (const forest of this.shown.values())
      for (const { piece } of asSent(forest).nodes) held.set(piece, this.held.get(piece)!);
    this.held = held;
  }
}
