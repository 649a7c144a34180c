import { type FSWatcher, watch } from 'chokidar';

/** A large mesh is written in many pieces, and is not read until they have stopped. */
const QUIET_MS = 200;

/** Follows a set of files that changes, those that are not there yet included. */
export class FileWatch {
  private readonly watchers = new Map<string, { watcher: FSWatcher; timer?: NodeJS.Timeout }>();

  /** `onChange` is also called once a path is followed, since it may have changed just before. */
  constructor(
    private readonly onChange: (path: string) => void,
    private readonly onError: (path: string, error: unknown) => void,
  ) {}

  follow(paths: readonly string[]): void {
    for (const path of this.watchers.keys()) if (!paths.includes(path)) void this.drop(path);
    for (const path of paths) if (!this.watchers.has(path)) this.add(path);
  }

  async close(): Promise<void> {
    await Promise.all([...this.watchers.keys()].map((path) => this.drop(path)));
  }

  private add(path: string): void {
    const watcher = watch(path, { ignoreInitial: true, depth: 0 });
    const entry: { watcher: FSWatcher; timer?: NodeJS.Timeout } = { watcher };
    const changed = (): void => {
      clearTimeout(entry.timer);
      entry.timer = setTimeout(() => this.onChange(path), QUIET_MS).unref();
    };
    watcher.on('all', changed).once('ready', changed);
    watcher.on('error', (error) => this.onError(path, error));
    this.watchers.set(path, entry);
  }

  private drop(path: string): Promise<void> {
    const { watcher, timer } = this.watchers.get(path)!;
    this.watchers.delete(path);
    clearTimeout(timer);
    return watcher.close();
  }
}
