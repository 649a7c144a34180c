/** Runs work one piece at a time, in the order asked for. A piece that fails holds up no other. */
export class Turns {
  private last: Promise<unknown> = Promise.resolve();

  /** Resolves when all that has been asked for so far has ended. */
  get idle(): Promise<unknown> {
    return this.last;
  }

  /** @param after Ends the turn, whether or not the work has failed. */
  take<Result>(work: () => Result | Promise<Result>, after?: () => unknown): Promise<Result> {
    const done = this.last.then(work);
    const result = after ? done.finally(after) : done;
    this.last = result.catch(() => undefined);
    return result;
  }
}
