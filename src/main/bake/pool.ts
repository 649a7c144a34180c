import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

import { Refusal } from '../../shared/refusal';
import type { Jobs, Output, Reply, Request, Subject } from './jobs';
import workerPath from './worker?modulePath';

interface Thread {
  readonly worker: Worker;
  /** The creation that it has compiled. */
  subject?: Subject;
}

/**
 * Bake threads, started as work arrives. A thread keeps its compiled program and its path down the
 * octree between jobs, so the pool tracks what each one holds and sends a creation only once.
 */
export class BakePool {
  private readonly started = new Set<Thread>();
  private readonly idle: Thread[] = [];
  private readonly waiting: ((thread: Thread) => void)[] = [];

  constructor(readonly threads: number) {}

  /** Starts a thread now, so that it loads while the caller reads a world. */
  warm(): void {
    if (this.started.size === 0) this.release(this.start());
  }

  async run<Name extends keyof Jobs>(
    subject: Subject,
    job: Name,
    input: Request<Name>['input'],
  ): Promise<Output<Name>> {
    const thread = await this.acquire();
    try {
      if (Atomics.load(subject.cancelled, 0)) throw new Refusal('the bake was cancelled');
      const request: Request = {
        job,
        input,
        subject: thread.subject === subject ? undefined : subject,
      };
      thread.subject = undefined;
      thread.worker.ref();
      thread.worker.postMessage(request);
      const [reply] = (await once(thread.worker, 'message')) as [Reply<Name>];
      if ('refusal' in reply) throw new Refusal(reply.refusal);
      thread.subject = subject;
      return reply.output;
    } finally {
      if (this.started.has(thread)) this.release(thread);
      else if (this.waiting.length > 0) this.release(this.start());
    }
  }

  private acquire(): Thread | Promise<Thread> {
    if (this.idle.length > 0) return this.idle.pop()!;
    if (this.started.size < this.threads) return this.start();
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  /** An idle thread does not keep the process alive, so a pool needs no closing. */
  private release(thread: Thread): void {
    thread.worker.unref();
    const next = this.waiting.shift();
    if (next) next(thread);
    else this.idle.push(thread);
  }

  private start(): Thread {
    const thread: Thread = { worker: new Worker(workerPath) };
    this.started.add(thread);
    thread.worker.on('error', () => {
      this.started.delete(thread);
      if (this.idle.includes(thread)) this.idle.splice(this.idle.indexOf(thread), 1);
    });
    return thread;
  }
}
