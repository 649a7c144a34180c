import type { FrameNeed } from '../../frame/viewer';
import { useEditor } from '../store';

/** A GPU that takes longer over a frame is a software one, whose cores a bake needs too. */
const SLOW_FRAME_MS = 100;

/**
 * A frame cannot be interrupted, so one that only refines would delay the answer to the next input.
 * After a frame that took longer than `aboveMs`, refining waits for `frames` of its time.
 */
const PATIENCE = { aboveMs: 40, frames: 6, mostMs: 1000 };

/** Draws only one frame at a time, and none unless the picture has changed or can improve. */
export class FramePacer {
  private isDrawing = false;
  private waiting: (() => void)[] = [];
  /** Runs while refining waits. */
  private timer: number | undefined;

  /** @param draw Resolves when the GPU has finished the frame. */
  constructor(
    private readonly draw: () => Promise<unknown>,
    private readonly need: () => FrameNeed,
  ) {}

  /** The view's need may have changed. */
  request(): void {
    if (this.isDrawing || (this.timer !== undefined && this.need() === 'refinement')) return;
    void this.drawWhileNeeded();
  }

  /** Resolves when the window shows every change; at once in a hidden one, which draws none. */
  async idle(): Promise<void> {
    if (this.isDrawing && !document.hidden)
      await new Promise<void>((drawn) => this.waiting.push(drawn));
  }

  private async drawWhileNeeded(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.isDrawing = true;
    for (;;) {
      await new Promise(requestAnimationFrame);
      const [need, start] = [this.need(), performance.now()];
      if (need === 'nothing') break;
      // A frame fails when its device is lost, and the rebuilt view then needs another.
      const isDrawn = await this.draw().then(
        () => true,
        () => false,
      );
      const took = performance.now() - start;
      if (this.need() !== 'change') this.release();
      if (took > SLOW_FRAME_MS && useEditor.getState().status?.progress)
        await new Promise((rested) => setTimeout(rested, took));
      if (['change', 'motion'].includes(this.need())) continue;
      if (!isDrawn || this.need() === 'nothing') break;
      if (need === 'change' && took > PATIENCE.aboveMs) {
        const wait = Math.min(PATIENCE.frames * took, PATIENCE.mostMs);
        this.timer = window.setTimeout(() => void this.drawWhileNeeded(), wait);
        break;
      }
    }
    this.isDrawing = false;
    this.release();
  }

  private release(): void {
    for (const drawn of this.waiting.splice(0)) drawn();
  }
}
