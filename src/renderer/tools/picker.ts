import type { Hit } from '../../shared/protocol/measures';
import type { Point } from './bench';

/** Null for the sky, and nothing for an answer that went stale. */
export type Pick = (pointer: Point) => Promise<Hit | null | undefined>;

/** While the scene never rests, no answer is ever fresh. */
const MOST_TRIES = 20;

/** Asks the GPU what lies under the pointer: one question at a time, and always the newest. */
export class Picker {
  private pointer: Point | undefined;
  private isAsking = false;

  constructor(
    private readonly pick: Pick,
    private readonly onHover: (hit: Hit | null) => void,
  ) {}

  /** With no pointer, nothing is hovered. */
  hover(pointer: Point | undefined): void {
    this.pointer = pointer;
    if (!pointer) this.onHover(null);
    else if (!this.isAsking) void this.follow();
  }

  /** Asks again while the answers are stale. Nothing if they all were. */
  async at(pointer: Point): Promise<Hit | null | undefined> {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const hit = await this.pick(pointer);
      if (hit !== undefined) return hit;
    }
    return undefined;
  }

  private async follow(): Promise<void> {
    this.isAsking = true;
    for (let asked: Point | undefined; this.pointer && this.pointer !== asked;) {
      asked = this.pointer;
      const hit = await this.pick(asked);
      if (hit !== undefined && this.pointer) this.onHover(hit);
    }
    this.isAsking = false;
  }
}
