const MOST_REMEMBERED = 500;

/** The console's earlier entries, and where the arrow keys stand among them. */
export class History {
  private readonly entries: string[] = [];
  /** 0 is the entry being written, 1 the last one run, and so on. */
  private back = 0;
  private draft = '';

  add(entry: string): void {
    if (this.entries.at(-1) !== entry) this.entries.push(entry);
    if (this.entries.length > MOST_REMEMBERED) this.entries.shift();
    this.back = 0;
  }

  /** The text to show after a step to an older (1) or newer (-1) entry. What was being written is kept. */
  step(by: 1 | -1, shown: string): string {
    if (this.back === 0) this.draft = shown;
    this.back = Math.min(Math.max(this.back + by, 0), this.entries.length);
    return this.back === 0 ? this.draft : this.entries[this.entries.length - this.back];
  }
}
