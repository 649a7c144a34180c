import type { Chunk } from '../../shared/mesh/chunk';
import { forestOf, type LevelNode } from '../../shared/mesh/levels/forest';
import { buildHierarchy } from '../../shared/mesh/levels/hierarchy';
import type { LevelWork } from '../../shared/mesh/levels/work';
import { readLevelsOf } from '../store/unread-levels';
import type { ChunkTable } from './chunk-table';
import { type CancelFlag, newCancelFlag } from './jobs';
import type { BakePool } from './pool';

/** A bake's levels of detail. They are made only when asked for: a plain export needs none. */
export class Levels {
  /** Missing until they are whole. */
  nodes: readonly LevelNode[] | undefined;

  private making: { cancelled: CancelFlag; ended: Promise<void>; isNeeded: boolean } | undefined;
  private partial: { chunks: readonly Chunk[]; forest: readonly LevelNode[] } | undefined;

  constructor(
    private readonly pool: BakePool,
    private readonly cell: number,
    private readonly owner: { readonly table: ChunkTable },
  ) {}

  /**
   * What a view shows: until the levels are whole, each new chunk as it is, beside all that earlier
   * versions built over the others. It is the same list until something in it changes.
   */
  get forest(): readonly LevelNode[] {
    if (this.nodes) return this.nodes;
    const { chunks } = this.owner.table;
    if (this.partial?.chunks !== chunks) this.partial = { chunks, forest: forestOf(chunks) };
    return this.partial.forest;
  }

  /** Resolves when they are whole, or were cancelled. */
  make(priority?: 'unless superseded'): Promise<void> {
    const making = (this.making ??= this.begin());
    making.isNeeded ||= !priority;
    return making.ended;
  }

  /** @param cause A newer version cancels only the work that nobody needs. */
  cancel(cause?: 'superseded'): void {
    if (this.nodes || !this.making || (cause && this.making.isNeeded)) return;
    Atomics.store(this.making.cancelled, 0, 1);
    this.making = undefined;
  }

  private begin(): NonNullable<Levels['making']> {
    const cancelled = newCancelFlag();
    const work: LevelWork = {
      merge: (task) => this.pool.run('merge', task, cancelled),
      coarsen: (families) => this.pool.run('coarsen', families, cancelled),
      tail: (root) => this.pool.run('tail', root, cancelled),
    };
    const { chunks } = this.owner.table;
    const ended = readLevelsOf(chunks)
      .then(() => buildHierarchy(chunks, this.cell, work))
      .then(
        (nodes) => {
          this.nodes = nodes;
          this.partial = undefined;
        },
        (error: unknown) => {
          if (!Atomics.load(cancelled, 0)) throw error;
        },
      );
    return { cancelled, ended, isNeeded: false };
  }
}
