import { EventEmitter } from 'node:events';
import { basename, resolve } from 'node:path';

import { type FSWatcher, watch } from 'chokidar';

import type { Problem, Status } from '../shared/protocol/status';
import { messageOf } from '../shared/refusal';
import { type BakeOptions, Bakery } from './bake/bakery';
import { problemsOf } from './bake/problems';
import { creationsToBake, type OpenWorld, openWorld } from './open-world';

export interface HostOptions extends BakeOptions {
  /** Whether to follow the file as other programs save it. */
  readonly watch?: boolean;
}

/** Long enough for an editor to finish a save that it makes in several writes. */
const QUIET_MS = 60;

/** Owns the open world and its bakes. It emits `change` whenever a view might need to hear. */
export class Host extends EventEmitter<{ change: [] }> {
  readonly bakery: Bakery;
  /** The last good world. */
  world!: OpenWorld;
  /** Counts the worlds opened. It stays the same over a reload or an edit. */
  opening = 0;

  /** By creation: how many visible placements it has. */
  private copies = new Map<string, number>();
  /** Why the file, as it is now, cannot replace `world`. */
  private fileError: string | undefined;
  private watcher: FSWatcher | undefined;
  /** Loads run one at a time, so that a slow one cannot overwrite a later one. */
  private loading: Promise<unknown> = Promise.resolve();

  private constructor(readonly options: HostOptions) {
    super();
    this.setMaxListeners(0);
    this.bakery = new Bakery(options, () => this.emit('change'));
  }

  static async open(path: string, options: HostOptions): Promise<Host> {
    const host = new Host(options);
    await host.open(path);
    return host;
  }

  /** A refusal leaves the world that was open as it is. */
  open(path: string): Promise<void> {
    return this.inTurn(async () => {
      const world = await openWorld(path);
      this.opening++;
      this.adopt(world, false);
      if (this.options.watch) await this.follow(path);
    });
  }

  /** A refusal keeps the last good world, and stays among the problems until a good save. */
  reload(): Promise<void> {
    return this.inTurn(async () => {
      try {
        this.adopt(await openWorld(this.world.path), true);
      } catch (error) {
        this.fileError = messageOf(error);
        this.emit('change');
        throw error;
      }
    });
  }

  /** Resolves when no load is under way. */
  async loaded(): Promise<void> {
    await this.loading;
  }

  get problems(): Problem[] {
    const unread = this.fileError?.split('\n') ?? [];
    return [
      ...unread.map((message): Problem => ({ severity: 'error', message })),
      ...problemsOf(this.world, this.bakery.bakes),
    ];
  }

  get status(): Status {
    const { path, document } = this.world;
    return {
      path: resolve(path),
      title: basename(path),
      progress: this.bakery.progress,
      creations: [...this.copies].map(([name, placements]) => {
        const { cell, state, work, warnings } = this.bakery.bakes.get(name)!;
        return {
          name,
          cell,
          state,
          placements,
          triangles: work.triangles,
          warned: warnings.length > 0,
        };
      }),
      cameras: Object.keys(document.cameras ?? {}),
      problems: this.problems,
    };
  }

  async close(): Promise<void> {
    this.bakery.cancel();
    await this.watcher?.close();
  }

  private adopt(world: OpenWorld, sameWorld: boolean): void {
    this.world = world;
    this.copies = new Map();
    for (const { entry } of world.placed)
      this.copies.set(entry.creation, (this.copies.get(entry.creation) ?? 0) + 1);
    this.fileError = undefined;
    this.bakery.want(creationsToBake(world, this.options.cell), sameWorld);
  }

  private async follow(path: string): Promise<void> {
    await this.watcher?.close();
    let timer: NodeJS.Timeout | undefined;
    // The failure is not lost: `reload` keeps it as a problem.
    const reload = (): void => void this.reload().catch(() => undefined);
    const watcher = (this.watcher = watch(path, { ignoreInitial: true }));
    watcher.on('all', () => {
      clearTimeout(timer);
      timer = setTimeout(reload, QUIET_MS).unref();
    });
    watcher.on('error', (error) => {
      this.fileError = `${path}: changes to it cannot be followed: ${messageOf(error)}`;
      this.emit('change');
    });
    await new Promise<void>((ready) => watcher.once('ready', ready));
  }

  private inTurn(load: () => Promise<void>): Promise<void> {
    const result = this.loading.then(load);
    this.loading = result.catch(() => undefined);
    return result;
  }
}
