import { resolve } from 'node:path';

import type { Op } from '../../shared/protocol/edits';
import type { Problem, RecoveryOffer } from '../../shared/protocol/status';
import { messageOf, Refusal } from '../../shared/refusal';
import { type Change, EditedDocument } from './edited-document';
import { Journal, removeJournal } from './journal';
import { digestOf } from './journal-file';
import { findLeftWork, type LeftWork } from './recovery';
import { withoutMark, WorldFile } from './world-file';

/**
 * Joins an edited document to its file and its journal, so that neither the user's edits nor another
 * program's are lost. Its owner runs the asynchronous methods one at a time.
 */
export class KeptDocument {
  readonly edited: EditedDocument;
  /** Whether the file has changed under unsaved edits. */
  conflict = false;
  /** Why the file, as it is now, cannot be followed. */
  fileError: string | undefined;
  offer: RecoveryOffer | undefined;

  private leftWork: LeftWork[] = [];
  /** While the file is gone: where the history stood in it, in case it comes back. */
  private lost: { readonly saved: object | undefined } | undefined;
  private readonly journal: Journal | undefined;

  constructor(
    public file: WorldFile,
    isJournalled: boolean,
    changed: (ops: readonly Op[]) => void,
  ) {
    this.journal = isJournalled ? new Journal() : undefined;
    this.edited = new EditedDocument(file.path, file.text, {
      committed: (change, wasDirty) => this.record(change, wasDirty),
      changed,
    });
  }

  get isDirty(): boolean {
    return this.edited.history.isDirty;
  }

  get problems(): Problem[] {
    const unread = this.fileError?.split('\n') ?? [];
    const problems = unread.map((message): Problem => ({ severity: 'error', message }));
    if (!this.journal?.failure) return problems;
    const message = `${this.journal.failure}. A crash would lose your edits, so save them.`;
    return [...problems, { severity: 'warning', message }];
  }

  /** Takes what another program has saved, unless that would replace unsaved edits. */
  async follow(): Promise<void> {
    if (!this.file.exists) this.loseFile();
    await this.withContent((content) => {
      this.regainFile();
      if (content === this.file.content) this.conflict = false;
      else if (this.isDirty) this.raiseConflict();
      else this.load(content);
    });
  }

  /** Takes the file as it is. That is an undo step, so even unsaved edits can be had back. */
  async reload(): Promise<void> {
    await this.withContent((content) => {
      if (this.isDirty || content !== this.file.content) this.load(content);
    });
  }

  /** @param overwrite Whether to replace changes that another program has made. */
  async save(path: string | undefined, overwrite: boolean): Promise<void> {
    const isOwnFile =
      path === undefined || (!this.file.isUntitled && resolve(path) === resolve(this.file.path));
    if (isOwnFile && !overwrite && (await this.file.hasChanged())) {
      this.raiseConflict();
      throw new Refusal(
        `${this.file.path}: another program has changed it. "world.resolve mine" overwrites that, ` +
          '"world.resolve theirs" loads it, and "world.save PATH" keeps both.',
      );
    }
    const file = isOwnFile ? this.file : new WorldFile(path, this.file.content);
    // Edits may arrive while the file is being written, and stay unsaved.
    const { position } = this.edited.history;
    await file.write(this.edited.text());
    this.file = file;
    this.edited.name = file.path;
    this.markSaved(position);
    if (!isOwnFile) await this.lookForLeftWork();
  }

  async lookForLeftWork(): Promise<void> {
    this.leftWork = this.journal ? await findLeftWork(this.file) : [];
    this.updateOffer();
  }

  /** Restores the offered work as an undo step, or deletes it. Older work is then offered. */
  settleOffer(choice: 'restore' | 'discard'): RecoveryOffer {
    const [{ offer }, work] = [this, this.leftWork.at(0)];
    if (!work || !offer) throw new Refusal(`${this.file.path}: there is no work to recover`);
    const restore = (): void => void this.edited.replaceText('Recover unsaved work', work.text);
    if (choice === 'restore') this.journal?.takeOver(work.journal, restore);
    else removeJournal(work.journal);
    this.leftWork.shift();
    this.updateOffer();
    return offer;
  }

  /** Unsaved work that is not discarded is offered when the world is next opened. */
  async close(discard: boolean): Promise<void> {
    if (discard) this.journal?.discard();
    else this.journal?.release();
    await this.file.close();
  }

  private updateOffer(): void {
    const work = this.leftWork.at(0);
    this.offer = work && {
      time: work.time,
      fileChanged: work.fileDigest !== digestOf(this.file.text),
    };
  }

  private async withContent(use: (content: string) => void): Promise<void> {
    try {
      use(await this.file.read());
      this.fileError = undefined;
    } catch (error) {
      this.fileError = messageOf(error);
      throw error;
    }
  }

  private load(content: string): void {
    this.edited.cancel();
    this.edited.replaceText('Load the file', withoutMark(content));
    this.file.content = content;
    this.markSaved(this.edited.history.position);
  }

  /** The editor now holds the only copy, which is therefore unsaved. */
  private loseFile(): void {
    const { history } = this.edited;
    this.lost ??= { saved: history.saved };
    history.saved = undefined;
  }

  private regainFile(): void {
    if (!this.lost) return;
    this.edited.history.saved = this.lost.saved;
    this.lost = undefined;
    if (!this.isDirty) this.journal?.discard();
  }

  private raiseConflict(): void {
    this.conflict = true;
    // Undoing every edit no longer leads to what the file holds.
    this.edited.history.saved = undefined;
  }

  private markSaved(position: object): void {
    this.edited.history.saved = position;
    this.conflict = false;
    this.lost = this.fileError = undefined;
    this.updateOffer();
    if (this.isDirty) this.journal?.start(this.file, this.edited.text());
    else this.journal?.discard();
  }

  private record(change: Change, wasDirty: boolean): void {
    const { journal, file } = this;
    if (!journal) return;
    if (!this.isDirty) return journal.discard();
    // A whole text makes all that came before it needless.
    if ('text' in change) return journal.start(file, change.text);
    if (wasDirty && !journal.isOpen) return journal.start(file, this.edited.text());
    if (!wasDirty) journal.start(file, file.text);
    journal.append(change.ops);
  }
}
