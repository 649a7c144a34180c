import { existsSync } from 'node:fs';

import { type FSWatcher, watch } from 'chokidar';

import { readTextWithMark, writeBytes } from '../files';

const BYTE_ORDER_MARK = '\uFEFF';

/** Long enough for an editor to finish a save that it makes in several writes. */
const QUIET_MS = 60;

export function withoutMark(content: string): string {
  return content.startsWith(BYTE_ORDER_MARK) ? content.slice(1) : content;
}

/** A world's file, and what Kiln last knew it to hold. */
export class WorldFile {
  private watcher: FSWatcher | undefined;
  private timer: NodeJS.Timeout | undefined;

  /**
   * @param path As the user gave it.
   * @param content With its byte-order mark, if it has one.
   * @param isUntitled Whether it has no file yet. Its path then only names it and its journal.
   */
  constructor(
    readonly path: string,
    public content: string,
    readonly isUntitled = false,
  ) {}

  get text(): string {
    return withoutMark(this.content);
  }

  get exists(): boolean {
    return existsSync(this.path);
  }

  async read(): Promise<string> {
    return this.isUntitled ? this.content : readTextWithMark(this.path);
  }

  /** Whether writing it now would destroy something that Kiln has not seen. */
  async hasChanged(): Promise<boolean> {
    return this.exists && (await this.read().catch(() => undefined)) !== this.content;
  }

  async write(text: string): Promise<void> {
    const content = (this.content.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '') + text;
    await writeBytes(this.path, Buffer.from(content));
    this.content = content;
  }

  /** Kiln's own writes call `onChange` too. */
  async watch(onChange: () => void, onError: (error: unknown) => void): Promise<void> {
    const watcher = (this.watcher = watch(this.path, { ignoreInitial: true }));
    watcher.on('all', () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(onChange, QUIET_MS).unref();
    });
    watcher.on('error', onError);
    await new Promise<void>((ready) => watcher.once('ready', ready));
  }

  async close(): Promise<void> {
    await this.watcher?.close();
    clearTimeout(this.timer);
  }
}
