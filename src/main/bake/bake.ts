import { cellOfAtLeast, emptyRefusal } from '../../shared/document/compile';
import { type Box, enclosingAll } from '../../shared/geometry/box';
import type { Vector } from '../../shared/geometry/vector';
import type { Chunk } from '../../shared/mesh/chunk';
import type { Contoured } from '../../shared/mesh/mesher';
import { type ThinFeature, thinnestOfEach } from '../../shared/mesh/thin-features';
import type { BakeState } from '../../shared/protocol/status';
import { messageOf, Refusal } from '../../shared/refusal';
import { rounded } from '../../shared/wording';
import { newSubject, type ProgramFacts, type Subject } from './jobs';
import { Levels } from './levels';
import type { BakePool } from './pool';
import { thinWarnings } from './thin-warnings';

const CHUNKS_PER_JOB = 8;

export interface BakeContext {
  readonly pool: BakePool;
  /** How many more triangles the world's bakes may make between them. */
  readonly trianglesLeft: () => number;
  readonly onChange: () => void;
}

let bakesStarted = 0;

/** One creation on its way to chunks. It starts as soon as its maker has finished its turn. */
export class Bake {
  readonly id = ++bakesStarted;
  /** Resolves when the state has left `baking`, whichever way. */
  readonly ended: Promise<void>;
  state: BakeState = 'baking';
  /** Why it was refused. */
  cause = '';
  warnings: readonly string[] = [];
  /** Known once the creation has been surveyed. */
  facts: ProgramFacts | undefined;
  /** In the order in which they landed, which depends on the threads. */
  readonly landed: Chunk[] = [];
  readonly progress = { done: 0, total: 0 };
  readonly work = { triangles: 0, bricks: 0, instructions: 0 };
  readonly levels: Levels;

  private readonly subject: Subject;
  /** For each job, in the survey's order. */
  private results: Contoured[][] = [];
  private tightBounds: Box | undefined;

  /** @param creation As JSON. */
  constructor(
    creation: string,
    readonly cell: number,
    private readonly context: BakeContext,
  ) {
    this.subject = newSubject(creation);
    this.levels = new Levels(context.pool, cell);
    this.ended = Promise.resolve()
      .then(() => this.run())
      .then(
        () => this.end('baked'),
        (error) =>
          this.end(
            'refused',
            error instanceof Refusal ? error.message : `the bake failed: ${messageOf(error)}`,
          ),
      );
  }

  /** In an order that is the same at any number of threads. */
  get chunks(): Chunk[] {
    return this.results.flat().flatMap(({ chunk }) => chunk ?? []);
  }

  /** Of the mesh once it is whole; until then, of the field. */
  get bounds(): Box | undefined {
    return this.tightBounds ?? this.facts?.bounds;
  }

  /** Makes the levels of a finished bake, unless they are made already. */
  async refine(): Promise<void> {
    if (this.state === 'baked') await this.levels.make(() => this.chunks);
  }

  cancel(): void {
    this.levels.cancel();
    this.end('cancelled', 'the bake was cancelled');
  }

  private async run(): Promise<void> {
    const { pool, trianglesLeft, onChange } = this.context;
    const { facts, survey } = await pool.run(this.subject, 'survey', trianglesLeft());
    if (!survey.fits) throw this.tooManyTriangles(survey.triangles);
    this.facts = facts;
    this.progress.total = survey.origins.length;
    onChange();

    await Promise.all(
      Array.from({ length: Math.ceil(survey.origins.length / CHUNKS_PER_JOB) }, (_, job) =>
        this.contour(job, survey.origins.slice(job * CHUNKS_PER_JOB, (job + 1) * CHUNKS_PER_JOB)),
      ),
    );
    const thin: ThinFeature[] = this.results.flat().flatMap((result) => result.thin);
    const warnings = thinWarnings(thinnestOfEach(thin), facts.sources, this.cell);
    if (this.landed.length === 0) {
      throw warnings.length > 0
        ? new Refusal(`the result is empty: ${warnings[0]}`)
        : emptyRefusal();
    }
    this.warnings = warnings;
    this.tightBounds = enclosingAll(this.landed.map((chunk) => chunk.bounds));
  }

  private async contour(job: number, origins: readonly Vector[]): Promise<void> {
    const { work, progress, context } = this;
    const results = await context.pool.run(this.subject, 'contour', origins);
    if (this.state !== 'baking') throw new Refusal(this.cause);
    this.results[job] = results;
    for (const { chunk, bricks, instructions } of results) {
      if (chunk) this.landed.push(chunk);
      work.triangles += (chunk?.indices.length ?? 0) / 3;
      work.bricks += bricks;
      work.instructions += instructions;
    }
    progress.done += origins.length;
    if (context.trianglesLeft() < 0) {
      throw this.tooManyTriangles((work.triangles * progress.total) / progress.done);
    }
    context.onChange();
  }

  private tooManyTriangles(wanted: number): Refusal {
    const room = Math.max(this.context.trianglesLeft() + this.work.triangles, 1);
    const millions = (count: number): string =>
      `${rounded(count / 1e6, 2).toLocaleString('en-US')} million`;
    return new Refusal(
      `a cell of ${this.cell} m would make about ${millions(wanted)} triangles, and there is memory ` +
        `for ${millions(room)}. Raise "cell" to ${cellOfAtLeast(this.cell * Math.sqrt(wanted / room))} ` +
        'or more, or bake one part and place copies of it.',
    );
  }

  private end(state: BakeState, cause = ''): void {
    if (this.state !== 'baking') return;
    this.state = state;
    this.cause = cause;
    if (state !== 'baked') {
      Atomics.store(this.subject.cancelled, 0, 1);
      this.results = [];
      this.landed.length = this.work.triangles = 0;
    }
    this.context.onChange();
  }
}
