import { existsSync } from 'node:fs';
import { mkdir, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';

import { type FSWatcher, watch } from 'chokidar';

import type { ViewApi } from '../../shared/protocol/messages';
import type { Remote } from '../../shared/protocol/port';
import type { ShaderFault, ShaderStatus } from '../../shared/protocol/shaders';
import { Refusal } from '../../shared/refusal';
import { causeOf, writeBytes } from '../files';
import { homeFolder } from '../home';
import { SHADER_FOLDER } from '../paths';
import { builtInShaders } from './built-in';
import type { Linked } from './linker';
import { planReload } from './reload';
import {
  BUILT_IN,
  checkEditable,
  EDITABLE_FILES,
  gather,
  MOST_SHADER_BYTES,
  type Sources,
} from './sources';

/** Long enough for an editor to finish a save that it makes in several writes. */
const QUIET_MS = 60;

/** A device that is lost this soon after a change of shaders is taken to be lost through it. */
const SUSPECT_MS = 60_000;

const REVERTED =
  'the GPU was lost after this version was loaded, so the one before it is in use. Change the file to try again';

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

  /** The last has the last word. A checkout's own comes first. */
  private folders = [SHADER_FOLDER, this.folder];
  private inUse = new Map<string, Linked>();
  /** By file: a text that lost the device, and what stands in for it while the file holds it. */
  private readonly banned = new Map<string, { text: string; standIn: string | undefined }>();
  private lastChange: { time: number; before: Sources; after: Sources } | undefined;
  private watcher: FSWatcher | undefined;
  private timer: NodeJS.Timeout | undefined;
  private turn: Promise<unknown> = Promise.resolve();
  private isClosed = false;

  constructor(
    private readonly view: Remote<ViewApi>,
    private readonly watches: boolean,
  ) {}

  /** Gives a view that holds nothing the built-in shaders, and then whatever replaces them. */
  start(wasLost: boolean): Promise<ShaderStatus> {
    return this.inTurn(async () => {
      if (wasLost) this.banLastChange();
      const { set, programs } = await builtInShaders();
      this.inUse = new Map(programs);
      await this.view.start(set);
      if (!this.watcher) await this.watch();
      return this.reloadNow();
    });
  }

  /** @param folder Its files come before all others from now on, until another is given. */
  reload(folder?: string): Promise<ShaderStatus> {
    return this.inTurn(async () => {
      if (folder === undefined) return this.reloadNow();
      const facts = await stat(folder).catch(() => undefined);
      if (!facts?.isDirectory()) throw new Refusal(`${folder}: there is no such folder`);
      if (!EDITABLE_FILES.some((file) => existsSync(join(folder, file))))
        throw new Refusal(
          `${folder}: it holds no shader. They lie in folders, such as ${EDITABLE_FILES[0]}`,
        );
      this.folders = [SHADER_FOLDER, this.folder, resolve(folder)];
      await this.watch();
      return this.reloadNow();
    });
  }

  async text(file: string): Promise<string> {
    checkEditable(file);
    return (await gather(this.folders)).sources.get(file)!;
  }

  /** Into the user's folder, unless the file comes from a later one. Gives its path. */
  async save(file: string, text: string): Promise<string> {
    checkEditable(file);
    const bytes = Buffer.from(text);
    if (bytes.length > MOST_SHADER_BYTES)
      throw new Refusal(`a shader may have at most ${MOST_SHADER_BYTES / 1024} KB`);
    const path = join(
      this.folders.slice(1).findLast((folder) => existsSync(join(folder, file))) ?? this.folder,
      file,
    );
    await mkdir(dirname(path), { recursive: true }).catch((error: unknown) => {
      throw new Refusal(`${path}: cannot be written: ${causeOf(error)}`);
    });
    await writeBytes(path, bytes);
    await this.reload();
    return path;
  }

  /** Copies a shader into the user's folder, unless it is there already. Gives its path. */
  async override(file: string): Promise<string> {
    checkEditable(file);
    const path = join(this.folder, file);
    return existsSync(path) ? path : this.save(file, await this.text(file));
  }

  /** Deletes the user's copy. */
  async revert(file: string): Promise<ShaderStatus> {
    checkEditable(file);
    if (!existsSync(join(this.folder, file))) throw new Refusal(`${file} has no override`);
    await rm(join(this.folder, file));
    return this.reload();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.timer);
    await this.watcher?.close();
  }

  private async reloadNow(): Promise<ShaderStatus> {
    const { sources: onDisk, origins, faults: unread } = await gather(this.folders);
    const [sources, reverted] = this.withoutBanned(onDisk);
    const { accepted, kept, faults } = await planReload(this.inUse, sources, (programs) =>
      this.view.tryShaders(programs),
    );
    const recompiled = accepted
      .filter(({ file, code }) => code !== this.inUse.get(file)!.code)
      .map(({ file }) => file);
    const before = this.sourcesInUse();
    for (const program of accepted) this.inUse.set(program.file, program);
    if (recompiled.length > 0)
      this.lastChange = { time: Date.now(), before, after: this.sourcesInUse() };
    this.status = {
      ...this.status,
      recompiled,
      kept,
      faults: [...unread, ...reverted, ...faults],
      overridden: [...origins]
        .filter(([, folder]) => folder !== SHADER_FOLDER)
        .map(([file]) => file),
    };
    await this.view.useShaders(recompiled, this.status);
    return this.status;
  }

  private sourcesInUse(): Sources {
    return new Map([...this.inUse.values()].flatMap(({ closure }) => [...closure]));
  }

  private banLastChange(): void {
    const { lastChange } = this;
    this.lastChange = undefined;
    if (!lastChange || Date.now() - lastChange.time > SUSPECT_MS) return;
    for (const [file, text] of lastChange.after) {
      const standIn = lastChange.before.get(file);
      if (text === standIn || text === BUILT_IN.get(file)) continue;
      // If this was itself a stand-in, the file's own text stays banned.
      const known = this.banned.get(file);
      this.banned.set(file, { text: known?.standIn === text ? known.text : text, standIn });
    }
  }

  private withoutBanned(onDisk: Sources): [Sources, ShaderFault[]] {
    const sources = new Map(onDisk);
    for (const [file, { text, standIn }] of this.banned) {
      if (onDisk.get(file) !== text) this.banned.delete(file);
      else if (standIn !== undefined) sources.set(file, standIn);
    }
    return [
      sources,
      [...this.banned.keys()].map((file) => ({ file, line: 1, column: 1, message: REVERTED })),
    ];
  }

  private async watch(): Promise<void> {
    if (!this.watches) return;
    await this.watcher?.close();
    // A folder that does not exist cannot be watched. Without one, `reload` still works.
    await mkdir(this.folder, { recursive: true }).catch(() => undefined);
    if (this.isClosed) return;
    const watcher = (this.watcher = watch(this.folders.filter(existsSync), {
      ignoreInitial: true,
      depth: 1,
    }));
    watcher.on('error', () => undefined);
    watcher.on('all', () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.reload().catch(() => undefined), QUIET_MS).unref();
    });
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => undefined);
    return result;
  }
}
