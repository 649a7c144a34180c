import { appendFileSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { open, utimes } from 'node:fs/promises';
import { basename, resolve } from 'node:path';

import type { z } from 'zod';

import type { Op } from '../../shared/protocol/edits';
import { causeOf } from '../files';
import {
  digestOf,
  type headerSchema,
  JOURNAL_VERSION,
  newJournalPath,
  recoveryFolder,
} from './journal-file';
import type { WorldFile } from './world-file';

/** How often a journal in use is touched. A process id alone may be another program's by now. */
export const HEARTBEAT_MS = 10_000;

/** The paths that this process is writing. */
export const journalsInUse = new Set<string>();

export function removeJournal(path: string): void {
  try {
    rmSync(path, { force: true });
  } catch {
    // At worst, it is offered once more.
  }
}

/**
 * Keeps a document's unsaved work on disk. A write is with the system before its call returns, so
 * no crash of Kiln loses it. The flush that guards against a power cut follows in the background.
 */
export class Journal {
  /** Why the last write failed. The next one starts afresh, from the whole text. */
  failure: string | undefined;

  private path: string | undefined;
  private inherited: string | undefined;
  private heartbeat: NodeJS.Timeout | undefined;
  private flushing = Promise.resolve();
  private isFlushQueued = false;

  /** Whether a change can be appended. Someone may have emptied the folder meanwhile. */
  get isOpen(): boolean {
    return this.path !== undefined && !this.failure && existsSync(this.path);
  }

  /** The earlier journal goes only once the new one is whole. */
  start(file: WorldFile, text: string): void {
    const path = newJournalPath(file.path);
    const header: z.input<typeof headerSchema> = {
      kilnJournal: JOURNAL_VERSION,
      world: resolve(file.path),
      fileDigest: digestOf(file.text),
      text,
      replaces: [this.path, this.inherited].flatMap((each) => (each ? [basename(each)] : [])),
    };
    if (!this.write(path, header)) return removeJournal(path);
    this.discard();
    this.path = path;
    journalsInUse.add(path);
    const touch = (): void => void utimes(path, new Date(), new Date()).catch(() => undefined);
    this.heartbeat = setInterval(touch, HEARTBEAT_MS).unref();
  }

  /** @param restore Commits the work of another journal, which then goes unless this one failed. */
  takeOver(path: string, restore: () => void): void {
    this.inherited = path;
    try {
      restore();
    } finally {
      this.inherited = undefined;
    }
    if (!this.failure) removeJournal(path);
  }

  append(ops: readonly Op[]): void {
    if (this.path && !this.failure) this.write(this.path, { ops });
  }

  discard(): void {
    if (this.path) removeJournal(this.path);
    this.release();
  }

  /** Leaves the work to be offered when the world is next opened. */
  release(): void {
    clearInterval(this.heartbeat);
    if (this.path) journalsInUse.delete(this.path);
    this.path = this.failure = undefined;
  }

  private write(path: string, line: object): boolean {
    try {
      mkdirSync(recoveryFolder(), { recursive: true, mode: 0o700 });
      appendFileSync(path, `${JSON.stringify(line)}\n`, { mode: 0o600 });
      this.flushSoon();
      return true;
    } catch (error) {
      this.failure = `${recoveryFolder()}: cannot be written: ${causeOf(error)}`;
      return false;
    }
  }

  private flushSoon(): void {
    if (this.isFlushQueued) return;
    this.isFlushQueued = true;
    this.flushing = this.flushing
      .then(async () => {
        this.isFlushQueued = false;
        if (!this.path) return;
        const file = await open(this.path, 'r+');
        await file.datasync().finally(() => file.close());
      })
      .catch(() => undefined);
  }
}
