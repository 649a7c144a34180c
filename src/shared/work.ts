/** A long computation that yields wherever it can be paused, so that its caller decides how long it may run. */
export type Work<Result> = Generator<void, Result, void>;

export function finished<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}
