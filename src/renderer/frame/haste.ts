/** How much of a changing picture's sharpness a window gives up, so that it keeps up with the hand. */

export interface Haste {
  /** Of the window's size, at which its frames are rendered. */
  readonly scale: number;
  /** Whether all of the frame is that small, and is stretched. Otherwise the temporal resolve enlarges it. */
  readonly drafts: boolean;
}

/** Each costs about half of the one before. A frame of over `slowMs` calls for the next. */
const RUNGS: readonly (Haste & { readonly slowMs: number })[] = [
  { scale: 1, drafts: false, slowMs: 36 },
  { scale: 0.7, drafts: false, slowMs: 36 },
  { scale: 0.5, drafts: false, slowMs: 50 },
  { scale: 0.5, drafts: true, slowMs: 100 },
  { scale: 0.35, drafts: true, slowMs: Infinity },
];

/** Frames in a row that it takes. One slow frame may only have compiled a shader. */
const PATIENCE = { down: 3, up: 20 };

/** A frame this far within the last rung's limit would fit there, with room to spare. */
const SPARE = 0.35;

/** A change that comes within this many milliseconds of the last one's frame is part of one gesture. */
const GESTURE_GAP = 250;

/** Times are in milliseconds. A change that comes alone is drawn in full. */
export class HasteLadder {
  private lastEnd = -Infinity;
  private rung: number;
  /** Positive while frames are slow, and negative while they are quick. */
  private run = 0;

  constructor(isSoftware: boolean) {
    this.rung = isSoftware ? RUNGS.findIndex(({ drafts }) => drafts) : 0;
  }

  get haste(): Haste | undefined {
    return this.rung > 0 ? RUNGS[this.rung] : undefined;
  }

  /** For a frame that starts now, and shows a change. */
  hasteAt(start: number): Haste | undefined {
    return start - this.lastEnd < GESTURE_GAP ? this.haste : undefined;
  }

  /** Such a frame has ended. */
  note(start: number, end: number): void {
    if (start - this.lastEnd < GESTURE_GAP) this.climb(end - start);
    this.lastEnd = end;
  }

  private climb(ms: number): void {
    const isSlow = ms > RUNGS[this.rung].slowMs;
    const isQuick = this.rung > 0 && ms < SPARE * RUNGS[this.rung - 1].slowMs;
    this.run = isSlow ? Math.max(this.run, 0) + 1 : isQuick ? Math.min(this.run, 0) - 1 : 0;
    if (this.run < PATIENCE.down && -this.run < PATIENCE.up) return;
    this.rung += Math.sign(this.run);
    this.run = 0;
  }
}
