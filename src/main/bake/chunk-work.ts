import { cellOfAtLeast } from '../../shared/document/compile';
import type { Creation } from '../../shared/document/schema';
import { listOf, Sources } from '../../shared/document/sources';
import { type Box, enclosingAll } from '../../shared/geometry/box';
import { add, type Vector } from '../../shared/geometry/vector';
import { sameChunk } from '../../shared/mesh/chunk';
import { CHUNK, toMetres } from '../../shared/mesh/lattice';
import { rememberUnmerged } from '../../shared/mesh/levels/known';
import { Refusal } from '../../shared/refusal';
import { rounded } from '../../shared/wording';
import { batchesOf } from './batches';
import { ChunkTable } from './chunk-table';
import type { CancelFlag, FieldJobs, Output, ProgramFacts, Request, Subject } from './jobs';
import type { BakePool } from './pool';

/** Each thread that compares repeats the first steps, so more of them would gain little. */
const MOST_PARTS = 4;

/** Up to this many chunks go back to the thread that found them, in one job. */
export const FEW_CHUNKS = 64;

/** A version of a creation with its chunks, from which a later version's can be made. */
export interface Base {
  readonly creation: Creation;
  readonly table: ChunkTable;
  readonly facts: ProgramFacts;
}

export interface ChunkContext {
  readonly pool: BakePool;
  readonly line: number;
  /** How many more triangles the world's bakes may make between them. */
  readonly trianglesLeft: () => number;
  /** In the creation's frame. */
  readonly eye: () => Vector | undefined;
  readonly onChange: () => void;
}

/** The steps that fill one bake's table, each on the pool's threads. */
export class ChunkWork {
  table = new ChunkTable();
  facts: ProgramFacts | undefined;
  /** Of the field, if it was surveyed. */
  bounds: Box | undefined;
  readonly progress = { done: 0, total: 0 };
  /** Chunks with triangles that were contoured whole, and bricks that were contoured for patches. */
  readonly done = { chunks: 0, patchedBricks: 0 };

  private readonly whole: Subject;
  private knownSources: Sources | undefined;

  constructor(
    private readonly creation: Creation,
    private readonly context: ChunkContext,
    private readonly cancelled: CancelFlag,
  ) {
    this.whole = { line: context.line, creation };
  }

  get sources(): Sources {
    return (this.knownSources ??= new Sources(listOf(this.creation)));
  }

  /** Starts from nothing, and gives the chunks to contour. */
  async survey(): Promise<readonly Vector[]> {
    this.table = new ChunkTable();
    const { facts, bounds, survey } = await this.run('survey', this.context.trianglesLeft());
    if (!survey.fits) throw this.tooManyTriangles(survey.triangles);
    this.facts = facts;
    this.bounds = bounds;
    return survey.origins;
  }

  /** Starts from the same creation's chunks. */
  adopt({ table, facts }: Base): void {
    this.table = table.copy();
    this.facts = facts;
  }

  /**
   * Starts from an earlier version. Gives the changed chunks that it left to be contoured, or
   * nothing if the change is so vast that it needs a survey.
   * @param shouldPatch Is told of about how many chunks have changed.
   */
  async update(base: Base, shouldPatch: (count: number) => boolean): Promise<Vector[] | undefined> {
    const subject = { ...this.whole, before: base.creation };
    const parts = Math.min(this.context.pool.threads, MOST_PARTS);
    this.adopt(base);
    const share = async (part: number): Promise<Vector[] | undefined> => {
      const { palette, origins } = await this.run('compare', { part, parts }, subject);
      this.table.renumber(this.facts!.palette, palette);
      this.facts = { ...this.facts!, palette };
      if (!shouldPatch(parts * (origins?.length ?? Infinity)) || !origins) return origins;
      this.progress.total += origins.length;
      const batches = origins.length <= FEW_CHUNKS ? [origins] : this.batches(origins);
      await Promise.all(batches.map((batch) => this.patch(batch, subject)));
      return [];
    };
    const shares = await Promise.all(Array.from({ length: parts }, (_, part) => share(part)));
    return shares.every((origins) => !!origins) ? shares.flat() : undefined;
  }

  /** Contours chunks whole. One that comes out as it was stays the same object. */
  async contour(origins: readonly Vector[]): Promise<void> {
    const subject = this.bounds ? this.whole : { ...this.whole, region: this.regionOf(origins) };
    this.progress.total += origins.length;
    this.context.onChange();
    const land = async (batch: readonly Vector[]): Promise<void> => {
      const results = await this.run('contour', batch, subject);
      results.forEach(({ chunk, thin, bricks, instructions }, i) => {
        const old = this.table.get(batch[i])?.chunk;
        const named = thin.map(({ source, ...at }) => ({
          ...at,
          node: this.sources.nodes[source],
        }));
        this.table.set({
          origin: batch[i],
          chunk: old && chunk && sameChunk(old, chunk) ? old : chunk,
          findings: { thin: named, bricks, instructions },
        });
        if (chunk) this.done.chunks++;
      });
      this.advance(batch.length);
    };
    await Promise.all(this.batches(origins).map(land));
  }

  async describe(): Promise<void> {
    this.facts = await this.run('describe', undefined);
  }

  /** Has the threads that would take an edit compile for one now. */
  async prepare(): Promise<void> {
    const length = Math.min(this.context.pool.threads, MOST_PARTS);
    await Promise.all(Array.from({ length }, () => this.run('describe', undefined)));
  }

  private async patch(origins: readonly Vector[], subject: Subject): Promise<void> {
    if (origins.length === 0) return;
    const chunks = origins.map((origin) => ({ origin, old: this.table.get(origin)?.chunk }));
    const results = await this.run('patch', chunks, subject);
    results.forEach(({ replacement, bricks }, i) => {
      const { origin, old } = chunks[i];
      const fresh = replacement === 'nothing' ? undefined : replacement;
      if (fresh) rememberUnmerged(fresh.chunk, fresh.piece);
      this.table.set({ origin, chunk: replacement ? fresh?.chunk : old, findings: undefined });
      this.done.patchedBricks += bricks;
    });
    this.advance(origins.length);
  }

  private async run<Name extends keyof FieldJobs>(
    job: Name,
    input: Request<Name>['input'],
    subject = this.whole,
  ): Promise<Output<Name>> {
    const output = await this.context.pool.run(job, input, this.cancelled, subject);
    if (Atomics.load(this.cancelled, 0)) throw new Refusal('the bake was cancelled');
    return output;
  }

  private batches(origins: readonly Vector[]): Vector[][] {
    const eye = origins.length > FEW_CHUNKS ? this.context.eye() : undefined;
    return batchesOf(origins, this.creation.cell, eye);
  }

  private regionOf(origins: readonly Vector[]): Box | undefined {
    const { cell } = this.creation;
    const boxOf = (origin: Vector): Box => ({
      min: toMetres(origin, cell),
      max: toMetres(add(origin, [CHUNK, CHUNK, CHUNK]), cell),
    });
    return enclosingAll(origins.map(boxOf));
  }

  private advance(chunks: number): void {
    const { progress, context } = this;
    progress.done += chunks;
    if (context.trianglesLeft() < 0)
      throw this.tooManyTriangles((this.table.triangles * progress.total) / progress.done);
    context.onChange();
  }

  private tooManyTriangles(wanted: number): Refusal {
    const { cell } = this.creation;
    const room = Math.max(this.context.trianglesLeft() + this.table.triangles, 1);
    const millions = (count: number): string =>
      `${rounded(count / 1e6, 2).toLocaleString('en-US')} million`;
    return new Refusal(
      `a cell of ${cell} m would make about ${millions(wanted)} triangles, and there is memory ` +
        `for ${millions(room)}. Raise "cell" to ${cellOfAtLeast(cell * Math.sqrt(wanted / room))} ` +
        'or more, or bake one part and place copies of it.',
    );
  }
}
