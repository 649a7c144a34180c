import { existsSync } from 'node:fs';
import { mkdir, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';

import { type FSWatcher, watch } from 'chokidar';

import type { ViewApi } from '../../shared/protocol/messages';
import type { Remote } from '../../shared/protocol/port';
import type { ShaderStatus } from '../../shared/protocol/shaders';
import { Refusal } from '../../shared/refusal';
import { Turns } from '../../shared/turns';
import { causeOf, writeBytes } from '../files';
import { homeFolder } from '../home';
import { SHADER_FOLDER } from '../paths';
import { builtInShaders } from './built-in';
import type { Joined } from './linker';
import { planReload } from './reload';
import {
  BUILT_IN,
  checkEditable,
  EDITABLE_FILES,
  gather,
  MOST_SHADER_BYTES,
  type Sources,
} from './sources';
import { Suspects } from './suspects';

/** Long enough for an editor to finish a save that it makes in several writes. */
const QUIET_MS = 60;

async function checkedFolder(folder: string): Promise<string> {
  const facts = await stat(folder).catch(() => undefined);
  if (!facts?.isDirectory()) throw new Refusal(`${folder}: there is no such folder`);
  if (!EDITABLE_FILES.some((file) => existsSync(join(folder, file))))
    throw new Refusal(
      `${folder}: it holds no shader. They lie in folders, such as ${EDITABLE_FILES[0]}`,
    );
  return resolve(folder);
}

/** Keeps one view's pipelines in step with the shaders on disk. */
export class ShaderLink {
  /** The user's own copies. */
  readonly folder = join(homeFolder(), 'shaders');
  status: ShaderStatus = {
    recompiled: [],
    kept: [],
    faults: [],
    folder: this.folder,
    overridden: [],
    files: EDITABLE_FILES,
  };

  /** What the programs in use were made from. It is replaced when one is recompiled. */
  sources: Sources = BUILT_IN;

  /** The last has the last word. A checkout's own comes first. */
  private folders = [SHADER_FOLDER, this.folder];
  private inUse = new Map<string, Joined>();
  private readonly suspects = new Suspects();
  private watcher: FSWatcher | undefined;
  private timer: NodeJS.Timeout | undefined;
  private readonly turns = new Turns();
  private started: Promise<void> | undefined;
  private isClosed = false;

  constructor(
    private readonly view: Remote<ViewApi>,
    private readonly watches: boolean,
    private readonly onRecompiled?: () => void,
  ) {}

  /** Gives a view that holds nothing the built-in shaders. `takeUp` must follow. */
  start(wasLost: boolean): Promise<void> {
    return this.turns.take(async () => {
      if (wasLost) this.suspects.deviceLost();
      const { set, programs } = await builtInShaders();
      this.inUse = new Map(programs);
      this.sources = BUILT_IN;
      // What is sent next need not wait for a page that is busy. `takeUp` reports a failure.
      (this.started = this.view.start(set)).catch(() => undefined);
    });
  }

  /** Gives it whatever replaces them. */
  takeUp(wasLost: boolean): Promise<void> {
    return this.turns.take(async () => {
      await this.started;
      await this.watch();
      await this.reloadNow();
      // These were there before the view was, so it takes a second loss to blame them.
      if (!wasLost) this.suspects.excuse();
    });
  }

  /**
   * Also tries again what has lost the device.
   * @param folder Its files come before all others from now on, until another is given.
   */
  reload(folder?: string): Promise<ShaderStatus> {
    return this.turns.take(async () => {
      if (folder !== undefined)
        this.folders = [SHADER_FOLDER, this.folder, await checkedFolder(folder)];
      this.suspects.pardon();
      await this.watch();
      return this.reloadNow();
    });
  }

  async text(file: string): Promise<string> {
    checkEditable(file);
    return (await gather(this.folders, this.sourcesInUse())).sources.get(file)!;
  }

  /** Into the user's folder, unless the file comes from a later one. Gives its path. */
  async save(file: string, text: string): Promise<string> {
    checkEditable(file);
    const holder = this.folders.slice(1).findLast((folder) => existsSync(join(folder, file)));
    return this.write(join(holder ?? this.folder, file), text);
  }

  /** Copies a shader into the user's folder, unless it is there already. Gives its path. */
  async override(file: string): Promise<string> {
    checkEditable(file);
    const path = join(this.folder, file);
    return existsSync(path) ? path : this.write(path, await this.text(file));
  }

  /** Deletes the user's copy. */
  async revert(file: string): Promise<ShaderStatus> {
    checkEditable(file);
    if (!existsSync(join(this.folder, file))) throw new Refusal(`${file} has no override`);
    await rm(join(this.folder, file));
    return this.follow();
  }

  close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.timer);
    return this.turns.take(async () => this.watcher?.close());
  }

  private async write(path: string, text: string): Promise<string> {
    const bytes = Buffer.from(text);
    if (bytes.length > MOST_SHADER_BYTES)
      throw new Refusal(`a shader may have at most ${MOST_SHADER_BYTES / 1024} KB`);
    await mkdir(dirname(path), { recursive: true }).catch((error: unknown) => {
      throw new Refusal(`${path}: cannot be written: ${causeOf(error)}`);
    });
    await writeBytes(path, bytes);
    await this.follow();
    return path;
  }

  /** A watcher ends with its folder, so each change renews it. */
  private follow(): Promise<ShaderStatus> {
    return this.turns.take(async () => {
      await this.watch();
      return this.reloadNow();
    });
  }

  private async reloadNow(): Promise<ShaderStatus> {
    const {
      sources: onDisk,
      origins,
      faults: unread,
    } = await gather(this.folders, this.sourcesInUse());
    const [sources, reverted] = this.suspects.cleared(onDisk);
    const { accepted, kept, faults } = await planReload(this.inUse, sources, (programs) =>
      this.view.tryShaders(programs),
    );
    const recompiled = accepted
      .filter(({ file, code }) => code !== this.inUse.get(file)!.code)
      .map(({ file }) => file);
    const before = this.sourcesInUse();
    for (const program of accepted) this.inUse.set(program.file, program);
    if (recompiled.length > 0) this.suspects.changed(before, this.sourcesInUse());
    this.status = {
      ...this.status,
      recompiled,
      kept,
      faults: [...unread, ...reverted, ...faults],
      overridden: [...origins].filter(([, folder]) => folder === this.folder).map(([file]) => file),
    };
    await this.view.useShaders(recompiled, this.status);
    if (recompiled.length > 0) {
      this.sources = this.sourcesInUse();
      this.onRecompiled?.();
    }
    return this.status;
  }

  private sourcesInUse(): Sources {
    return new Map([...this.inUse.values()].flatMap(({ closure }) => [...closure]));
  }

  private async watch(): Promise<void> {
    if (!this.watches || this.isClosed) return;
    await this.watcher?.close();
    // A folder that does not exist cannot be watched. Without one, `reload` still works.
    await mkdir(this.folder, { recursive: true }).catch(() => undefined);
    const watcher = (this.watcher = watch(this.folders.filter(existsSync), {
      ignoreInitial: true,
      depth: 1,
    }));
    watcher.on('error', () => undefined);
    watcher.on('all', () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.follow().catch(() => undefined), QUIET_MS).unref();
    });
    await new Promise<void>((ready) => watcher.once('ready', ready));
  }
}
