import { setTimeout as delay } from 'node:timers/promises';

import { isUnbaked } from '../../shared/document/bake-groups';
import { emptyRefusal } from '../../shared/document/compile';
import type { ShapeEntry } from '../../shared/document/node-schema';
import type { Creation } from '../../shared/document/schema';
import { type Box, enclosingAll } from '../../shared/geometry/box';
import type { Vector } from '../../shared/geometry/vector';
import type { Chunk } from '../../shared/mesh/chunk';
import { thinnestOfEach } from '../../shared/mesh/thin-features';
import type { BakeState } from '../../shared/protocol/status';
import { messageOf, Refusal } from '../../shared/refusal';
import { canDigest } from '../assets/digestion';
import type { Sampler } from '../sampler/sampler';
import { ChunkTable } from './chunk-table';
import { type Base, type ChunkContext, ChunkWork, FEW_CHUNKS } from './chunk-work';
import { newCancelFlag, type ProgramFacts } from './jobs';
import { Levels } from './levels';
import type { BakePool } from './pool';
import { thinWarnings } from './thin-warnings';

/** After a patch, the slower work waits this long, so that a next edit finds the threads free. */
const QUIET_MS = 100;

/** What a bake starts from. */
export interface Start extends Base {
  /** Chunks that the base should have, and lacks. Only one from the store has the list. */
  readonly lost?: readonly Vector[];
}

export interface BakeContext extends ChunkContext {
  readonly levelPool: BakePool;
  /** It may wait for an earlier bake. */
  readonly start: () => Promise<Start | undefined>;
  /** In a drag a mesh is wanted soon, however much that adds to the work afterwards. */
  readonly isDragged: boolean;
}

let bakesStarted = 0;

/**
 * One version of a creation on its way to chunks. From an earlier version it first patches the bricks
 * that differ, which makes it whole, and then searches those chunks for thin features.
 */
export class Bake {
  readonly id = ++bakesStarted;
  /** Resolves when the state has left `baking`, whichever way. */
  readonly ended: Promise<void>;
  /** Resolves when it is whole or has ended. */
  readonly meshed: Promise<void>;
  readonly levels: Levels;
  readonly sampler: Sampler;
  state: BakeState = 'baking';
  /** Whether it has all of its triangles. It then keeps them, even if it is cancelled. */
  isWhole = false;
  /** Whether it has nothing to start from, so that every chunk in it is its own. */
  isFresh = false;
  /** About how many chunks differ from the earlier version's, once that is known. */
  changed: number | undefined;
  /** Why it was refused. */
  cause = '';
  warnings: readonly string[] = [];

  private readonly cancelled = newCancelFlag();
  private readonly steps: ChunkWork;
  private onMeshed!: () => void;
  private readonly onChange: () => void;
  private tightBounds: Box | undefined;

  /** It starts as soon as its maker has finished its turn. */
  constructor(
    readonly creation: Creation,
    { start, isDragged, levelPool, ...context }: BakeContext,
  ) {
    // `start` is not kept: it holds the earlier bake, and so would hold every version there has been.
    this.onChange = context.onChange;
    this.sampler = context.sampler;
    this.steps = new ChunkWork(creation, context, this.cancelled);
    this.levels = new Levels(levelPool, creation.cell, this.steps);
    this.meshed = new Promise((resolve) => (this.onMeshed = resolve));
    this.ended = this.runToEnd(start, isDragged);
  }

  get cell(): number {
    return this.creation.cell;
  }

  get table(): ChunkTable {
    return this.steps.table;
  }

  /** In an order that is the same at any number of threads. */
  get chunks(): readonly Chunk[] {
    return this.table.chunks;
  }

  get triangles(): number {
    return this.table.triangles;
  }

  /** Until it is `baked`, only their palette is sure to be this version's. */
  get facts(): ProgramFacts | undefined {
    return this.steps.facts;
  }

  get progress(): ChunkWork['progress'] {
    return this.steps.progress;
  }

  get done(): ChunkWork['done'] {
    return this.steps.done;
  }

  /** Over all of its chunks: the bricks that may hold surface, and the instructions left in them. */
  get work(): { bricks: number; instructions: number } {
    const total = (key: 'bricks' | 'instructions'): number =>
      this.table.entries.reduce((sum, { findings }) => sum + (findings?.[key] ?? 0), 0);
    return { bricks: total('bricks'), instructions: total('instructions') };
  }

  /** Of the mesh once it is whole; until then, of the field. */
  get bounds(): Box | undefined {
    if (!this.isWhole) return this.steps.bounds;
    return (this.tightBounds ??= enclosingAll(this.chunks.map((chunk) => chunk.bounds)));
  }

  /** Makes the levels of a whole bake, unless they are made already. See `Levels.make`. */
  async refine(priority?: 'unless superseded'): Promise<void> {
    if (!this.isWhole || this.levels.nodes) return;
    await this.levels.make(priority);
    this.onChange();
  }

  /** So that its first edit is as quick as the later ones. */
  prepare(): void {
    // A failure here would come again with the edit, which reports it.
    this.steps.prepare().catch(() => undefined);
  }

  cancel(): void {
    this.end('cancelled', 'the bake was cancelled');
  }

  private async runToEnd(start: BakeContext['start'], isDragged: boolean): Promise<void> {
    try {
      await Promise.resolve();
      await this.run(await start(), isDragged);
      this.end('baked');
    } catch (error) {
      const isMeant = error instanceof Refusal;
      this.end('refused', isMeant ? error.message : `the bake failed: ${messageOf(error)}`);
    }
  }

  private async run(start: Start | undefined, isDragged: boolean): Promise<void> {
    const { steps } = this;
    if (this.state !== 'baking') return;
    if (isUnbaked(this.creation)) {
      if (start?.lost?.length === 0 && start.creation === this.creation) steps.adopt(start);
      else await steps.place();
      return this.judge();
    }
    if (start?.lost && start.creation === this.creation) {
      steps.adopt(start);
      await steps.contour(start.lost);
      return this.judge();
    }
    const isComparable = start && canDigest(start.creation) && !isUnbaked(start.creation);
    const touched = isComparable && (await steps.compare(start));
    if (!start || !touched) {
      this.changed = start && Infinity;
      this.isFresh = true;
      await steps.contour(await steps.survey());
      return this.judge();
    }
    this.changed = touched.length;
    // Otherwise nobody waits for the mesh alone, or patching first would nearly double the wait.
    if (!start.lost && (isDragged || touched.length <= FEW_CHUNKS)) {
      await steps.patch(touched);
      this.markWhole();
      await delay(QUIET_MS);
      if (this.state !== 'baking') return;
    }
    const lost = new Set(start.lost);
    const outdated = this.table.entries.filter(
      ({ origin, findings }) =>
        lost.has(origin) || (findings?.thin.some(({ node }) => !this.has(node)) ?? true),
    );
    await steps.contour(outdated.map(({ origin }) => origin));
    await steps.describe();
    this.judge();
  }

  private has(node: ShapeEntry | undefined): boolean {
    return this.steps.sources.numberOf(node) !== undefined;
  }

  private judge(): void {
    const thin = this.table.entries
      .flatMap(({ findings }) => findings!.thin)
      .map((feature) => ({ ...feature, source: this.steps.sources.numberOf(feature.node)! }));
    const warnings =
      thin.length > 0 ? thinWarnings(thinnestOfEach(thin), this.steps.sources, this.cell) : [];
    if (this.triangles === 0) {
      throw warnings.length > 0
        ? new Refusal(`the result is empty: ${warnings[0]}`)
        : emptyRefusal();
    }
    this.warnings = warnings;
    this.isWhole ||= this.state === 'baking';
  }

  private markWhole(): void {
    if (this.state !== 'baking' || this.triangles === 0) return;
    this.isWhole = true;
    this.onMeshed();
    this.onChange();
  }

  private end(state: BakeState, cause = ''): void {
    if (this.state !== 'baking') return;
    this.state = state;
    this.cause = cause;
    if (state !== 'baked') Atomics.store(this.cancelled, 0, 1);
    if (!this.isWhole) this.steps.table = new ChunkTable();
    this.onMeshed();
    this.onChange();
  }
}
