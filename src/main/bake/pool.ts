import { Refusal } from '../../shared/refusal';
import { digested } from '../assets/digestion';
import type { CancelFlag, Jobs, Output, Reply, Request, Subject } from './jobs';
import { Thread } from './thread';

/** A job that ends this many threads is itself the cause. */
const MOST_ATTEMPTS = 3;

/** Bake threads, started as work arrives. A job whose thread ends is run again on a new one. */
export class BakePool {
  private readonly waiting: (() => void)[] = [];
  private busy = 0;

  /**
   * @param idle Pools may share it, and so start fewer threads. The last one is taken first, so a job
   * that follows a reply finds that thread's work still in it.
   */
  constructor(
    readonly threads: number,
    private readonly idle: Thread[] = [],
  ) {}

  /** Starts a thread now, so that it loads while the caller reads a world. */
  warm(): void {
    if (this.busy + this.idle.length === 0) this.idle.push(new Thread());
  }

  async run<Name extends keyof Jobs>(
    job: Name,
    input: Request<Name>['input'],
    cancelled: CancelFlag,
    subject?: Subject,
  ): Promise<Output<Name>> {
    if (subject) await digested(subject.creation);
    if (subject?.before) await digested(subject.before);
    if (this.busy < this.threads) this.busy++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      const reply = (await this.attempt({ job, input, cancelled }, subject)) as Reply<Name>;
      if ('refusal' in reply) throw new Refusal(reply.refusal);
      return reply.output;
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.busy--;
    }
  }

  private async attempt(request: Request, subject: Subject | undefined): Promise<Reply> {
    for (let attempts = 1; ; attempts++) {
      if (Atomics.load(request.cancelled, 0)) return { refusal: 'the bake was cancelled' };
      while (this.idle.at(-1)?.hasEnded) this.idle.pop();
      const thread = this.idle.pop() ?? new Thread();
      try {
        const reply = await thread.ask(request, subject);
        this.idle.push(thread);
        return reply;
      } catch (error) {
        if (attempts === MOST_ATTEMPTS) throw error;
      }
    }
  }
}
