import type { Pointer } from './bench';
import type { Soon } from './gesture';

/** Handles input in order, though handlers wait for the host. Moves that pile up are handled as one. */
export class InputQueue {
  private readonly jobs: (() => Soon)[] = [];
  /** Of the last job, if that is a move that has not started. */
  private trail: Pointer[] | undefined;
  private running: Promise<void> | undefined;

  constructor(
    private readonly onStep: () => void,
    private readonly onError: (error: unknown) => void,
  ) {}

  get isBusy(): boolean {
    return this.running !== undefined;
  }

  add(job: () => Soon): void {
    this.trail = undefined;
    this.jobs.push(job);
    this.running ??= Promise.resolve().then(() => this.drain());
  }

  addMove(pointer: Pointer, handle: (trail: readonly Pointer[]) => Soon): void {
    if (this.trail) return void this.trail.push(pointer);
    const trail = [pointer];
    this.add(() => {
      if (this.trail === trail) this.trail = undefined;
      return handle(trail);
    });
    this.trail = trail;
  }

  async idle(): Promise<void> {
    while (this.running) await this.running;
  }

  private async drain(): Promise<void> {
    while (this.jobs.length > 0) {
      try {
        await this.jobs.shift()!();
      } catch (error) {
        this.onError(error);
      }
      if (this.jobs.length === 0) this.running = undefined;
      this.onStep();
      if (!this.running) return;
    }
  }
}
