import { availableParallelism, totalmem } from 'node:os';

import { jsonOf } from '../../shared/document/creation-json';
import type { Creation } from '../../shared/document/schema';
import { LIMITS } from '../../shared/limits';
import type { Progress } from '../../shared/protocol/status';
import { Bake } from './bake';
import { BakePool } from './pool';

export interface BakeOptions {
  /** Overrides every creation's own. */
  readonly cell?: number;
  readonly threads?: number;
}

/** Each costs about 28 bytes as chunks, and several times that while it is shown or exported. */
const MOST_TRIANGLES = Math.min(LIMITS.triangles, totalmem() / 200);

/** Keeps a bake for each creation of a world, and bakes again only what has changed. */
export class Bakery {
  /** By creation: the bake of what the document says now. */
  bakes: ReadonlyMap<string, Bake> = new Map();

  private readonly pool: BakePool;
  /** By the creation's JSON, so that renaming or duplicating a creation bakes nothing. */
  private byContent = new Map<string, Bake>();
  /** By creation: its last whole mesh, which stands in until a newer one is whole. */
  private standIns = new Map<string, Bake>();
  /** The bakes that had work to do at the last `want`. */
  private round: Bake[] = [];

  constructor(
    { threads = Math.min(availableParallelism(), 16) }: BakeOptions,
    private readonly onChange: () => void = () => undefined,
  ) {
    this.pool = new BakePool(threads);
    this.pool.warm();
  }

  get threads(): number {
    return this.pool.threads;
  }

  /** Missing when nothing is being baked. */
  get progress(): Progress | undefined {
    const { round } = this;
    if (!round.some((bake) => bake.state === 'baking')) return undefined;
    return {
      done: round.reduce((sum, { progress }) => sum + progress.done, 0),
      total: round.reduce((sum, { progress }) => sum + progress.total, 0),
    };
  }

  /**
   * Starts what is new, and cancels what is no longer wanted.
   * @param sameWorld Whether a creation's old mesh may stand in for it meanwhile.
   */
  want(creations: ReadonlyMap<string, Creation>, sameWorld = false): void {
    const standIns = new Map<string, Bake>();
    const byContent = new Map<string, Bake>();
    const bakes = new Map<string, Bake>();
    for (const [name, creation] of creations) {
      const content = jsonOf(creation);
      const known = byContent.get(content) ?? this.byContent.get(content);
      const usable = known?.state === 'baking' || known?.state === 'baked';
      const bake = usable ? known : this.start(content, creation.cell);
      const shown = this.shown(name);
      if (sameWorld && bake.state !== 'baked' && shown?.state === 'baked')
        standIns.set(name, shown);
      byContent.set(content, bake);
      bakes.set(name, bake);
    }
    const stale = [...this.byContent].filter(([content]) => !byContent.has(content));
    this.byContent = byContent;
    this.bakes = bakes;
    this.standIns = standIns;
    this.round = [...byContent.values()].filter((bake) => bake.state === 'baking');
    for (const [, bake] of stale) bake.cancel();
    this.onChange();
  }

  /** The bake whose chunks a view should show for a creation. */
  shown(name: string): Bake | undefined {
    const bake = this.bakes.get(name);
    if (bake?.state === 'baked') this.standIns.delete(name);
    return (
      this.standIns.get(name) ??
      (bake?.state === 'baking' || bake?.state === 'baked' ? bake : undefined)
    );
  }

  cancel(): void {
    for (const bake of this.byContent.values()) bake.cancel();
  }

  /** Resolves when nothing is being baked, however often the world changes meanwhile. */
  async settled(): Promise<void> {
    while (this.progress) await Promise.all(this.round.map((bake) => bake.ended));
  }

  private start(content: string, cell: number): Bake {
    const trianglesLeft = (): number =>
      [...this.byContent.values()].reduce(
        (left, bake) => left - bake.work.triangles,
        MOST_TRIANGLES,
      );
    return new Bake(content, cell, { pool: this.pool, trianglesLeft, onChange: this.onChange });
  }
}
