/**
 * The worlds that the open one's openings lead to, and those that theirs do. Each has a host of its own, which
 * only reads and bakes. None is opened before a view or play asks, so an export never touches one.
 */
import { relative, sep } from 'node:path';

import { farWorldNamesOf } from '../../shared/document/views/references';
import { LIMITS } from '../../shared/limits';
import type { Problem } from '../../shared/protocol/status';
import { messageOf } from '../../shared/refusal';
import { HOME } from '../../shared/views/faces';
import { counted } from '../../shared/wording';
import { FileWatch } from '../assets/file-watch';
import { pathOfName, realPathOf } from '../assets/named-file';
import { OUTSIDE } from '../assets/named-files';
import type { Host, HostOptions } from '../host';
import { viewProblemsOf } from './problems';

const TOO_MANY = `openings may lead to at most ${counted(LIMITS.farWorlds, 'other world')}`;

export class FarWorlds {
  /** By key: its path from the open world's folder. */
  readonly hosts = new Map<string, Host>();

  /** By key: why it could not be opened. */
  private readonly faults = new Map<string, string>();
  private readonly keys = new Map<string, string>();
  /** All that the keys follow from, and all that was last named. */
  private home = '';
  private named = '';
  private turn: Promise<unknown> = Promise.resolve();
  private isClosed = false;
  private readonly watch = new FileWatch(
    (path) => this.inTurn(() => this.refresh(path)),
    (path, error) => this.faults.set(this.keyOf(path), messageOf(error)),
  );

  constructor(
    private readonly host: Host,
    private readonly open: (path: string, options: HostOptions) => Promise<Host>,
  ) {}

  /** What is wrong with another world is only a warning in this one. Advice about its cells is for whoever edits it. */
  get problems(): Problem[] {
    const messages = [this.host, ...this.hosts.values()].flatMap((from) => [
      ...(from === this.host ? [] : from.faults.map(({ message }) => message)),
      ...viewProblemsOf(from.world, (file) => {
        const key = this.keyIn(from, file);
        return this.faults.get(key) ?? this.hostOf(key)?.world.document;
      }),
    ]);
    return [...new Set(messages)].map((message) => ({ severity: 'warning', message }));
  }

  hostOf(key: string): Host | undefined {
    return key === HOME ? this.host : this.hosts.get(key);
  }

  /** The key of each world that one names and that is open, by its file's name. */
  linksOf(from: Host): Record<string, string> {
    const links = farWorldNamesOf(from.world.document).map(
      (file) => [file, this.keyIn(from, file)] as const,
    );
    return Object.fromEntries(links.filter(([, key]) => this.hostOf(key)));
  }

  /** Starts to open what is named, and to close what no longer is. */
  follow(): void {
    const { files, world, opening } = this.host;
    const home = JSON.stringify([opening, files.folder, world.path]);
    const all = [this.host, ...this.hosts.values()];
    const named = JSON.stringify([home, all.map((each) => farWorldNamesOf(each.world.document))]);
    if (named === this.named) return;
    this.named = named;
    this.inTurn(async () => {
      if (home !== this.home) await this.keepOnly(new Set());
      this.home = home;
      await this.openNamed();
    });
  }

  /** Resolves when all that is named has been opened, or could not be. */
  async opened(): Promise<void> {
    let turn: Promise<unknown>;
    do {
      this.follow();
      await (turn = this.turn);
    } while (turn !== this.turn);
  }

  /** And when all of it has been baked. */
  async settled(): Promise<void> {
    await this.opened();
    await Promise.all([...this.hosts.values()].map(({ bakery }) => bakery.settled()));
  }

  /** Reads every one again. */
  reload(): Promise<void> {
    for (const key of [...this.hosts.keys(), ...this.faults.keys()])
      this.inTurn(() => this.refresh(this.pathOf(key)));
    return this.opened();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.turn;
    await Promise.all([this.watch.close(), this.keepOnly(new Set())]);
  }

  private pathOf(key: string): string {
    return pathOfName(this.host.files.folder, key);
  }

  /** One file has one key, by whatever name or link it is reached. */
  private keyOf(path: string): string {
    if (!this.keys.has(path)) {
      const [real, own, folder] = [path, this.host.world.path, this.host.files.folder].map(
        realPathOf,
      );
      this.keys.set(path, real === own ? HOME : relative(folder, real).replaceAll(sep, '/') || '.');
    }
    return this.keys.get(path)!;
  }

  private keyIn(from: Host, file: string): string {
    return this.keyOf(pathOfName(from.files.folder, file));
  }

  private inTurn(work: () => Promise<void>): void {
    const told = async (): Promise<void> => {
      const before = [...this.hosts.keys(), ...this.faults].join();
      if (!this.isClosed) await work();
      if (before !== [...this.hosts.keys(), ...this.faults].join()) this.host.emit('change');
    };
    this.turn = this.turn.then(told);
  }

  private async openNamed(): Promise<void> {
    const wanted = new Set([HOME]);
    for (const key of wanted) {
      if (!this.hostOf(key))
        await this.add(key, [...wanted].filter((each) => this.hosts.has(each)).length);
      const from = this.hostOf(key);
      for (const file of from ? farWorldNamesOf(from.world.document) : [])
        wanted.add(this.keyIn(from!, file));
    }
    await this.keepOnly(wanted);
    if (!this.host.options.watch) return;
    const own = [...wanted].flatMap((key) => (key === HOME ? [] : this.pathOf(key)));
    const theirs = [...this.hosts.values()].flatMap(({ files }) => files.paths);
    this.watch.follow([...own.filter((path) => this.host.files.allows(path)), ...theirs]);
  }

  /** @param count Of those that are open and wanted already. */
  private async add(key: string, count: number): Promise<void> {
    const [{ files, options }, path] = [this.host, this.pathOf(key)];
    const allow = [files.folder, ...(options.allow ?? [])];
    try {
      if (!files.allows(path)) throw new Error(OUTSIDE);
      if (count >= LIMITS.farWorlds) throw new Error(TOO_MANY);
      const far = await this.open(path, { ...options, allow, watch: false, sampler: 'cpu' });
      far.on('change', () => this.host.emit('change'));
      this.hosts.set(key, far);
      this.faults.delete(key);
    } catch (error) {
      this.faults.set(key, messageOf(error).split('\n')[0]);
    }
  }

  /** A broken save keeps the last good world, and is among that one's problems. */
  private async refresh(path: string): Promise<void> {
    await this.hosts
      .get(this.keyOf(path))
      ?.reload()
      .catch(() => undefined);
    for (const far of this.hosts.values()) far.refreshFiles(path);
    await this.openNamed();
  }

  private async keepOnly(wanted: ReadonlySet<string>): Promise<void> {
    const gone = [...this.hosts].filter(([key]) => !wanted.has(key));
    for (const [key] of gone) this.hosts.delete(key);
    for (const key of this.faults.keys()) if (!wanted.has(key)) this.faults.delete(key);
    if (wanted.size === 0) this.keys.clear();
    await Promise.allSettled(gone.map(([, far]) => far.close()));
  }
}
