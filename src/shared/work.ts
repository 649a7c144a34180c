/** A long computation that yields wherever it can be paused, so that its caller decides how long it may run. */
export type Work<Result> = Generator<void, Result, void>;

/** Gives way to other work whenever it has run for so many milliseconds. */
export async function inSlices<Result>(
  work: Work<Result>,
  sliceMs: number,
  pause: () => Promise<unknown>,
): Promise<Result> {
  for (let end = Date.now() + sliceMs; ;) {
    const step = work.next();
    if (step.done) return step.value;
    if (Date.now() < end) continue;
    await pause();
    end = Date.now() + sliceMs;
  }
}

export function finished<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}
