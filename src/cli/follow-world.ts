import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

import { FileWatch } from '../main/assets/file-watch';
import { type FileOptions, NamedFiles } from '../main/assets/named-files';
import { causeOf, readText } from '../main/files';
import { type OpenWorld, worldOf } from '../main/open-world';
import { type JsonObject, sameJson } from '../shared/document/json';
import { readDocument } from '../shared/document/read';
import { messageOf } from '../shared/refusal';

export interface Follower {
  /** Gives the paths of what it has made. If one of them goes, it is asked again. */
  make(world: OpenWorld, files: NamedFiles): Promise<readonly string[]>;
  /** The world cannot be read, or `make` has failed. The same cause is not told twice running. */
  fail(message: string): void;
  warn(message: string): void;
}

/** Makes something of a world now, and again whenever that or a file that it names has changed. */
export class FollowedWorld {
  private readonly files: NamedFiles;
  private readonly watch = new FileWatch(
    (path) => this.changed(path),
    (path, error) =>
      this.follower.warn(`${path}: changes to it cannot be followed: ${causeOf(error)}`),
  );
  /** Since the last round began. A file is never read anew in the middle of one. */
  private readonly touched = new Set<string>();
  private last: { readonly written?: JsonObject; readonly failure?: string } = {};
  private made: readonly string[] = [];
  private rounds = Promise.resolve();
  private isClosed = false;

  constructor(
    private readonly path: string,
    options: FileOptions,
    private readonly follower: Follower,
  ) {
    this.files = new NamedFiles(resolve(dirname(path)), options);
    this.changed(resolve(path));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.rounds;
    await this.watch.close();
  }

  /** However many changes come during a round, one more follows it. */
  private changed(path: string): void {
    if (this.touched.size === 0) this.rounds = this.rounds.then(() => this.round());
    this.touched.add(path);
  }

  private async round(): Promise<void> {
    if (this.isClosed) return;
    const { files, last } = this;
    const touched = [...this.touched];
    this.touched.clear();
    try {
      const fresh = touched.filter((path) =>
        [files.refresh(path), files.materials.refresh(path)].includes(true),
      );
      const { written, document } = readDocument(this.path, await readText(this.path));
      // A new comment or indent would only make an engine import the same file again.
      const isCurrent = fresh.length === 0 && sameJson(written, last.written);
      if (isCurrent && this.made.every((path) => existsSync(path))) return;
      this.made = await this.follower.make(worldOf(this.path, files.supply(document)), files);
      this.last = { written };
    } catch (error) {
      this.last = { failure: messageOf(error) };
      if (messageOf(error) !== last.failure) this.follower.fail(messageOf(error));
    } finally {
      // Each newly followed path counts as touched, so nothing that changed meanwhile is missed.
      this.watch.follow([this.path, ...files.paths, ...this.made].map((path) => resolve(path)));
    }
  }
}
