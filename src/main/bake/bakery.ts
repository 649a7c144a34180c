import { availableParallelism, totalmem } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';

import type { Creation } from '../../shared/document/schema';
import type { Vector } from '../../shared/geometry/vector';
import { LIMITS } from '../../shared/limits';
import type { Progress } from '../../shared/protocol/status';
import type { FileOptions } from '../assets/named-files';
import { CPU_SAMPLER, type Sampler } from '../sampler/sampler';
import { BakeMemory } from '../store/memory';
import { MeshStore } from '../store/mesh-store';
import type { StoreOptions } from '../store/options';
import { Bake, type BakeContext, type Start } from './bake';
import { FEW_CHUNKS } from './chunk-work';
import { draftOf, type Drafts, draftsFor } from './drafts';
import { type Inspections, newCancelFlag, type Output, type Request } from './jobs';
import { areRelated, BakesByContent, sameGeometry } from './likeness';
import { Line } from './line';
import { Bakes, partsToBake } from './parts';
import { BakePool } from './pool';
import type { Thread } from './thread';

export interface BakeOptions extends StoreOptions, FileOptions {
  readonly threads?: number;
}

export interface BakeryOwner {
  /** Whether edits are to be expected. The store is then written whenever they pause. */
  readonly isEditor?: boolean;
  readonly onChange?: () => void;
  /** For the next bakes. Without it the CPU samples, whatever the options say. */
  readonly sampler?: () => Sampler;
  /** Where the viewer is, in the frame of a creation. */
  readonly eyeIn?: (creation: string) => Vector | undefined;
}

/** How a set of creations follows the last. `edit` and `drag` let the old meshes stand in. */
export type Cause = 'open' | 'edit' | 'drag';

export const DEFAULT_THREADS = Math.min(availableParallelism(), 16);

/** Each costs about 28 bytes as chunks, and several times that while it is shown or exported. */
const MOST_TRIANGLES = Math.min(LIMITS.triangles, totalmem() / 200);

/** How long a drag that is shown coarse must rest before it is baked finely. */
const REST_MS = 300;

const SAVE_AFTER_MS = 2000;

/** With fewer nodes, compiling them all at the first edit goes unnoticed. */
const WORTH_PREPARING = 200;

/** A thread is slow until its code is warm, so bakeries share them. Only an editor keeps some for its edits. */
const IDLE_THREADS: Thread[] = [];

/** Its levels are stored too, as a rule, so a view that is still starting gets its mesh once and whole. */
function refineIfStored(bake: Bake): void {
  if (bake.state !== 'baked' || bake.done.chunks + bake.done.patchedBricks > 0) return;
  // A failure stays, for whoever waits for the levels.
  bake.refine('unless superseded').catch(() => undefined);
}

/** Keeps a bake for each part of a world's creations, and bakes again only what has changed. */
export class Bakery {
  /** Of what the document says now. */
  bakes = new Bakes();
  readonly store: MeshStore | undefined;
  readonly memory: BakeMemory;

  private readonly pool: BakePool;
  /** A job on levels cannot be interrupted, so in an editor it has threads of its own. */
  private readonly levelPool: BakePool;
  /** By part, as are the drafts. */
  private lines = new Map<string, Line>();
  private drafts = new Map<string, Drafts>();
  private active = new Set<Bake>();
  /** The bakes that had work to do at the last `want`. */
  private round: Bake[] = [];
  private inspectionsCancelled = newCancelFlag();
  private saveTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly options: BakeOptions,
    private readonly owner: BakeryOwner = {},
  ) {
    const { threads = DEFAULT_THREADS } = options;
    this.pool = new BakePool(threads, owner.isEditor ? [] : IDLE_THREADS);
    this.levelPool = owner.isEditor ? new BakePool(threads, IDLE_THREADS) : this.pool;
    this.pool.warm();
    this.store = options.cache === false ? undefined : new MeshStore(options);
    this.memory = new BakeMemory(options);
  }

  get threads(): number {
    return this.pool.threads;
  }

  get sampler(): Sampler {
    return this.owner.sampler?.() ?? CPU_SAMPLER;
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

  /** Starts what is new, and cancels what is no longer wanted. */
  want(creations: ReadonlyMap<string, Creation>, cause: Cause = 'open'): void {
    const usable = new BakesByContent();
    for (const line of this.lines.values()) {
      for (const bake of new Set([line.wanted, line.whole]))
        if (bake?.sampler === this.sampler && ['baking', 'baked'].includes(bake.state))
          usable.add(bake);
    }
    const lines = new Map<string, Line>();
    const drafts = new Map<string, Drafts>();
    const parts = partsToBake(creations, this.options.cell);
    for (const { key: name, solid: creation } of parts) {
      const line = (cause !== 'open' && this.lines.get(name)) || new Line();
      const known = usable.find(creation);
      lines.set(name, line);
      const isCaughtUp = cause === 'open' || known?.isWhole || line.wanted?.isWhole;
      let coarse = isCaughtUp ? undefined : this.drafts.get(name);
      if (known) {
        if (known !== line.wanted) line.advance(known);
      } else {
        if (cause === 'drag') coarse ??= draftsFor(line, this.threads);
        usable.add(this.follow(name, line, creation, cause, coarse));
      }
      if (coarse) drafts.set(name, coarse);
    }
    this.lines = lines;
    this.drafts = drafts;
    this.bakes = new Bakes(parts.map((part) => ({ ...part, bake: lines.get(part.key)!.wanted! })));
    this.cancelUnwanted();
    this.round = [...this.active].filter((bake) => bake.state === 'baking');
    this.changed();
  }

  /** The bake whose chunks a view should show for a part: the newest whole one, if there is one. */
  shown(name: string): Bake | undefined {
    const line = this.lines.get(name);
    if (!line || line.wanted!.isWhole) return line?.wanted;
    const [fine, draft] = [line.whole, this.drafts.get(name)?.line.whole];
    if (draft && !(fine && fine.id > draft.id)) return draft;
    return fine ?? (line.running?.isFresh ? line.running : undefined);
  }

  /** Asks a thread about a finished bake, out of the way of edits. */
  inspect<Name extends keyof Inspections>(
    { creation }: Bake,
    job: Name,
    input: Request<Name>['input'],
  ): Promise<Output<Name>> {
    const subject = { line: new Line().id, creation };
    return this.levelPool.run(job, input, this.inspectionsCancelled, subject);
  }

  cancel(): void {
    Atomics.store(this.inspectionsCancelled, 0, 1);
    this.inspectionsCancelled = newCancelFlag();
    for (const bake of this.active) {
      bake.levels.cancel();
      bake.cancel();
    }
  }

  /** Resolves when nothing is being baked, however often the world changes meanwhile. */
  async settled(): Promise<void> {
    while (this.progress) await Promise.all(this.round.map((bake) => bake.ended));
  }

  /** Puts the finished bakes in the store, with the levels that they have. It never fails. */
  async save(): Promise<void> {
    clearTimeout(this.saveTimer);
    for (const [name, bake] of this.bakes)
      if (bake.state === 'baked') await this.store?.save(name, bake);
  }

  private follow(
    name: string,
    line: Line,
    creation: Creation,
    cause: Cause,
    coarse: Drafts | undefined,
  ): Bake {
    if (coarse && cause === 'drag') {
      const draft = this.begin(name, coarse.line, draftOf(creation, coarse), {
        ahead: coarse.line.running,
        isDragged: true,
        isDraft: true,
      });
      return this.begin(name, line, creation, { wait: draft.meshed.then(() => delay(REST_MS)) });
    }
    // A drag never cancels what is running, or it would show nothing until it stopped.
    const { running, whole } = line;
    const isWorthFinishing =
      running?.cell === creation.cell &&
      running.sampler === this.sampler &&
      (cause === 'drag' ||
        sameGeometry(running.creation, creation) ||
        (whole
          ? (running.changed ?? Infinity) <= FEW_CHUNKS
          : areRelated(running.creation, creation)));
    const ahead = isWorthFinishing ? running : undefined;
    return this.begin(name, line, creation, { ahead, isDragged: cause === 'drag' });
  }

  private begin(
    name: string,
    line: Line,
    creation: Creation,
    how: { ahead?: Bake; wait?: Promise<void>; isDragged?: boolean; isDraft?: boolean },
  ): Bake {
    const bake = new Bake(creation, {
      ...this.contextOf(name, line.id),
      isDragged: how.isDragged ?? false,
      start: async (): Promise<Start | undefined> => {
        await (how.wait ?? how.ahead?.meshed);
        if (bake.state !== 'baking') return undefined;
        if (how.ahead) this.cancelUnwanted();
        const alike = how.isDraft ? undefined : await this.memory.startFor(bake);
        if (alike) return alike;
        const { whole } = line;
        if (whole?.cell !== creation.cell || whole.sampler !== bake.sampler)
          return how.isDraft
            ? undefined
            : this.store?.load(name, creation, await bake.sampler.key());
        return { creation: whole.creation, table: whole.table, facts: whole.facts! };
      },
    });
    if (this.owner.isEditor && !line.whole && creation.shapes.length >= WORTH_PREPARING)
      void bake.ended.then(() => bake.prepare());
    if (this.owner.isEditor && !line.whole) void bake.ended.then(() => refineIfStored(bake));
    if (line.whole) void bake.ended.then(() => this.retireUnshown());
    line.advance(bake, how.ahead);
    return bake;
  }

  /** Apart from `begin`, so that these closures, which a bake keeps, hold no earlier bake. */
  private contextOf(name: string, line: number): Omit<BakeContext, 'start' | 'isDragged'> {
    return {
      line,
      sampler: this.sampler,
      pool: this.pool,
      levelPool: this.levelPool,
      eye: () => {
        const part = this.bakes.partAt(name);
        return part && this.owner.eyeIn?.(part.creation);
      },
      onChange: () => this.changed(),
      trianglesLeft: () =>
        [...new Set(this.bakes.values())].reduce(
          (left, bake) => left - bake.triangles,
          MOST_TRIANGLES,
        ),
    };
  }

  private changed(): void {
    clearTimeout(this.saveTimer);
    if (this.owner.isEditor)
      this.saveTimer = setTimeout(() => void this.save(), SAVE_AFTER_MS).unref();
    this.owner.onChange?.();
  }

  private cancelUnwanted(): void {
    const lines = [...this.lines.values(), ...[...this.drafts.values()].map(({ line }) => line)];
    const before = this.active;
    this.active = new Set(lines.flatMap((line) => line.active));
    for (const bake of before) {
      if (this.active.has(bake)) continue;
      bake.levels.cancel('superseded');
      bake.cancel();
    }
    this.retireUnshown();
  }

  private retireUnshown(): void {
    const lines = [...this.lines.values()];
    this.memory.use(new Set(lines.flatMap(({ active, whole }) => active.concat(whole ?? []))));
  }
}
