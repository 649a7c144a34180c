import type { Bake } from './bake';

let linesStarted = 0;

/** The successive bakes of one creation. */
export class Line {
  readonly id = ++linesStarted;
  /** Of the newest version. */
  wanted: Bake | undefined;

  /** An earlier bake that is let finish, and that `wanted` waits for. */
  private ahead: Bake | undefined;
  private lastWhole: Bake | undefined;

  /** The newest that has all of its triangles. */
  get whole(): Bake | undefined {
    if (this.ahead?.isWhole) [this.lastWhole, this.ahead] = [this.ahead, undefined];
    if (this.wanted?.isWhole) this.lastWhole = this.wanted;
    return this.lastWhole;
  }

  /** The one whose chunks are being made. */
  get running(): Bake | undefined {
    return [this.ahead, this.wanted].find((bake) => bake?.state === 'baking' && !bake.isWhole);
  }

  /** Those that are still of use. Any other may be cancelled. */
  get active(): Bake[] {
    return [...new Set([this.running, this.wanted])].filter((bake) => !!bake);
  }

  /** @param ahead The running bake, if `wanted` is to wait for it. */
  advance(wanted: Bake, ahead?: Bake): void {
    this.lastWhole = this.whole;
    this.wanted = wanted;
    this.ahead = ahead;
  }
}
