/** In milliseconds. Time that the ticks cannot keep up with is let go, so a heavy world slows down and never races. */
const LONGEST_BACKLOG = 100;

/** Says when ticks are due. Times are in milliseconds, and a pace is in ticks a second. */
export class TickClock {
  /** @param last When the last tick was due. */
  constructor(private last: number) {}

  untilNext(now: number, pace: number): number {
    return Math.max(this.last + 1000 / pace - now, 0);
  }

  /** How many have come due since the last call. */
  take(now: number, pace: number): number {
    const period = 1000 / pace;
    this.last = Math.max(this.last, now - period - LONGEST_BACKLOG);
    const due = Math.floor((now - this.last) / period);
    this.last += due * period;
    return due;
  }
}
