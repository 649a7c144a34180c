import { cellOfAtLeast } from '../../shared/document/compile';
import type { Creation } from '../../shared/document/schema';
import { listOf, Sources } from '../../shared/document/sources';
import { type Box, enclosingAll } from '../../shared/geometry/box';
import { add, type Vector } from '../../shared/geometry/vector';
import { sameChunk } from '../../shared/mesh/chunk';
import { CHUNK, toMetres } from '../../shared/mesh/lattice';
import { rememberUnmerged } from '../../shared/mesh/levels/known';
import type { Patch } from '../../shared/mesh/patcher';
import { joinSurveys } from '../../shared/mesh/survey';
import { Refusal } from '../../shared/refusal';
import { rounded } from '../../shared/wording';
import type { Sampler } from '../sampler/sampler';
import { batchesOf } from './batches';
import { ChunkTable } from './chunk-table';
import type { CancelFlag, FieldJobs, Output, ProgramFacts, Request, Subject } from './jobs';
import type { BakePool } from './pool';
import { chunksNear, shared, type TouchedChunk, touchedChunks } from './touched-chunks';

/** For one, two and four threads. Each gets octants from all round, wherever the surface passes. */
const OCTANTS = [
  [[0, 1, 2, 3, 4, 5, 6, 7]],
  [
    [0, 3, 5, 6],
    [1, 2, 4, 7],
  ],
  [
    [0, 7],
    [1, 6],
    [2, 5],
    [3, 4],
  ],
];

/** With this many shapes, every thread takes a share of the survey, and so compiles them at once. */
const WORTH_SHARING = 500;

/** Up to this many chunks are patched in one job for each thread. */
export const FEW_CHUNKS = 64;

/** A version of a creation with its chunks, from which a later version's can be made. */
export interface Base {
  readonly creation: Creation;
  readonly table: ChunkTable;
  readonly facts: ProgramFacts;
}

export interface ChunkContext {
  readonly pool: BakePool;
  readonly sampler: Sampler;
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
  private edit: Subject | undefined;
  private knownSources: Sources | undefined;

  constructor(
    private readonly creation: Creation,
    private readonly context: ChunkContext,
    private readonly cancelled: CancelFlag,
  ) {
    this.whole = { line: context.line, creation, sampler: context.sampler };
  }

  get sources(): Sources {
    return (this.knownSources ??= new Sources(listOf(this.creation)));
  }

  /** Starts from nothing, and gives the chunks to contour. */
  async survey(): Promise<readonly Vector[]> {
    this.table = new ChunkTable();
    const mostTriangles = this.context.trianglesLeft();
    const isLong = this.sources.nodes.length >= WORTH_SHARING;
    const of = isLong ? this.context.pool.threads : 1;
    const answers = await Promise.all(
      Array.from({ length: of }, (_, index) =>
        this.run('survey', { mostTriangles, share: { index, of } }),
      ),
    );
    const [{ facts, bounds }] = answers;
    const survey = joinSurveys(
      answers.map((answer) => answer.survey),
      mostTriangles,
    );
    if (!survey.fits) throw this.tooManyTriangles(survey.triangles);
    this.facts = facts;
    this.bounds = bounds;
    return survey.origins;
  }

  /** Fills the table with an unbaked mesh's own triangles. */
  async place(): Promise<void> {
    const { facts, chunks } = await this.run('place', undefined, {
      ...this.whole,
      sampler: undefined,
    });
    this.facts = facts;
    const findings = { thin: [], bricks: 0, instructions: 0 };
    for (const chunk of chunks) this.table.set({ origin: chunk.origin, chunk, findings });
    this.done.chunks += chunks.length;
    if (chunks.length === 0) throw new Refusal('none of its triangles has three distinct corners');
    if (this.context.trianglesLeft() < 0)
      throw new Refusal(
        'there is no memory left for its triangles. Simplify it, or the rest of the world.',
      );
  }

  /** Starts from the same creation's chunks. */
  adopt({ table, facts }: Base): void {
    this.table = table.copy();
    this.facts = facts;
  }

  /**
   * Starts from an earlier version, and gives the chunks that are out of date. It gives nothing if the
   * change is so vast that it needs a survey.
   */
  async compare(base: Base): Promise<TouchedChunk[] | undefined> {
    const subject = (this.edit = { ...this.whole, before: base.creation });
    const comparing = Promise.all(
      this.shares.map((octants) => this.run('compare', octants, subject)),
    );
    this.adopt(base);
    const answers = await comparing;
    const lists = answers.map(({ bricks }) => bricks);
    if (!lists.every((bricks) => !!bricks)) return undefined;
    const { palette } = answers[0];
    this.table.renumber(base.facts.palette, palette);
    this.facts = { ...base.facts, palette };
    const touched = touchedChunks(lists.flat());
    for (const origin of chunksNear(touched))
      this.table.set({ origin, chunk: this.table.get(origin)?.chunk, findings: undefined });
    return touched;
  }

  /** After `compare`. */
  async patch(touched: readonly TouchedChunk[]): Promise<void> {
    const patches = touched.map((each) => ({ ...each, old: this.table.get(each.origin)?.chunk }));
    const land = async (batch: readonly Patch[]): Promise<void> => {
      const results = await this.run('patch', batch, this.edit);
      results.forEach(({ replacement, bricks }, i) => {
        this.done.patchedBricks += bricks;
        if (!replacement) return;
        const fresh = replacement === 'nothing' ? undefined : replacement;
        if (fresh) rememberUnmerged(fresh.chunk, fresh.piece);
        this.table.set({ origin: batch[i].origin, chunk: fresh?.chunk, findings: undefined });
      });
      this.advance(batch.length);
    };
    this.progress.total += patches.length;
    const batches =
      patches.length <= FEW_CHUNKS ? shared(patches, this.shares.length) : this.batches(patches);
    await Promise.all(batches.map(land));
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
    const batches = this.batches(origins.map((origin) => ({ origin })));
    await Promise.all(batches.map((batch) => land(batch.map(({ origin }) => origin))));
  }

  async describe(): Promise<void> {
    this.facts = await this.run('describe', undefined);
  }

  /** Has the threads that would take an edit compile for one now. */
  async prepare(): Promise<void> {
    await Promise.all(this.shares.map(() => this.run('describe', undefined)));
  }

  private get shares(): number[][] {
    return OCTANTS[Math.min(Math.floor(Math.log2(this.context.pool.threads)), OCTANTS.length - 1)];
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

  private batches<Item extends { origin: Vector }>(chunks: readonly Item[]): Item[][] {
    return batchesOf(chunks, this.creation.cell, this.context.eye());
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
