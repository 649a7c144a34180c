import type { Chunk } from '../../shared/mesh/chunk';
import { buildHierarchy, type LevelNode, type LevelWork } from '../../shared/mesh/levels/hierarchy';
import { packPiece } from '../../shared/mesh/levels/piece';
import { newSubject, type Subject } from './jobs';
import type { BakePool } from './pool';

/** A bake's levels of detail. They are made only when asked for: a plain export needs none. */
export class Levels {
  /** Missing until they are whole. */
  nodes: readonly LevelNode[] | undefined;

  private making: { subject: Subject; ended: Promise<void> } | undefined;
  private bare: readonly LevelNode[] = [];

  constructor(
    private readonly pool: BakePool,
    private readonly cell: number,
  ) {}

  /** What a view shows meanwhile: each chunk as it is. The list is replaced when it grows. */
  preview(landed: readonly Chunk[]): readonly LevelNode[] {
    if (this.bare.length >= landed.length) return this.bare;
    const added = landed.slice(this.bare.length).map((chunk): LevelNode => {
      const { bounds } = chunk;
      return {
        piece: packPiece(chunk),
        level: 0,
        parent: undefined,
        distance: 0,
        error: 0,
        bounds,
      };
    });
    return (this.bare = [...this.bare, ...added]);
  }

  /** Resolves when they are whole, or were cancelled. */
  make(chunks: () => readonly Chunk[]): Promise<void> {
    if (this.making) return this.making.ended;
    const subject = newSubject('');
    const work: LevelWork = {
      merge: (task) => this.pool.run(subject, 'merge', task),
      coarsen: (families) => this.pool.run(subject, 'coarsen', families),
      tail: (root) => this.pool.run(subject, 'tail', root),
    };
    const ended = buildHierarchy(chunks(), this.cell, work).then(
      (nodes) => {
        this.nodes = nodes;
        this.bare = [];
      },
      (error: unknown) => {
        if (!Atomics.load(subject.cancelled, 0)) throw error;
      },
    );
    return (this.making = { subject, ended }).ended;
  }

  cancel(): void {
    if (this.nodes || !this.making) return;
    Atomics.store(this.making.subject.cancelled, 0, 1);
    this.making = undefined;
  }
}
