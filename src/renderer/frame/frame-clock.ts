/** A longer gap is a window that was at rest, or one that is too slow for its pace to matter. */
const LONGEST_SECONDS = 0.1;

/** The time between a window's frames, for what changes by itself. */
export class FrameClock {
  private last = -Infinity;

  /** Gives the seconds since the last call. */
  tick(): number {
    const [before, now] = [this.last, (this.last = performance.now())];
    return Math.min((now - before) / 1000, LONGEST_SECONDS);
  }
}
