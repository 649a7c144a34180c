import { DigestLedger } from '../../shared/assets/digest-ledger';
import { deltaOf } from '../../shared/document/creation-delta';
import type { Creation } from '../../shared/document/schema';
import type { Reply, Request, SentSubject, Subject } from './jobs';
import { takeWorker } from './start-worker';

/** Creations that one thread keeps, compiled, for their next edit. */
const MOST_HELD = 8;

/** A worker, and the host's record of what it holds. It does one job at a time. */
export class Thread {
  hasEnded = false;

  private readonly worker = takeWorker();
  /** By line, the last used last. */
  private readonly held = new Map<number, Creation>();
  private readonly digests = new DigestLedger();
  private subject: Subject | undefined;
  private asker: { resolve(reply: Reply): void; reject(error: unknown): void } | undefined;

  constructor() {
    const end = (error: unknown): void => {
      this.hasEnded = true;
      this.asker?.reject(error);
    };
    this.worker.on('message', (reply: Reply) => this.asker?.resolve(reply));
    this.worker.on('error', end);
    this.worker.on('exit', (status) => end(new Error(`its thread stopped with status ${status}`)));
    // Listening for messages holds the process again.
    this.worker.unref();
  }

  /** Fails only if the thread ends. */
  async ask(request: Omit<Request, 'subject'>, subject: Subject | undefined): Promise<Reply> {
    const isNew = subject && subject !== this.subject;
    const samples = subject?.sampler?.channel?.(request.cancelled);
    this.worker.postMessage(
      { ...request, samples, subject: isNew ? this.hand(subject) : undefined },
      samples ? [samples] : [],
    );
    this.worker.ref();
    try {
      return await new Promise((resolve, reject) => (this.asker = { resolve, reject }));
    } finally {
      this.asker = undefined;
      this.worker.unref();
    }
  }

  private hand(subject: Subject): SentSubject {
    const { line, creation, before, region } = subject;
    const known = this.held.get(line);
    const deltas = before
      ? [deltaOf(known, before), deltaOf(before, creation)]
      : [deltaOf(known, creation)];
    this.subject = subject;
    this.held.delete(line);
    this.held.set(line, creation);
    const forget = this.held.size > MOST_HELD ? this.held.keys().next().value : undefined;
    if (forget !== undefined) this.held.delete(forget);
    const digests = this.digests.changeTo([before ?? creation, ...this.held.values()]);
    return { line, deltas, digests, region, forget };
  }
}
