import { useEditor } from '../store';

/** A GPU that takes longer over a frame is a software one, whose cores a bake needs too. */
const SLOW_FRAME_MS = 100;

/** Draws nothing unasked, and only one frame at a time. */
export class FramePacer {
  private wanted = false;
  private drawing: Promise<void> | undefined;

  /** @param draw Resolves when the GPU has finished the frame. */
  constructor(private readonly draw: () => Promise<unknown>) {}

  request(): void {
    this.wanted = true;
    this.drawing ??= this.drawWhileWanted().finally(() => (this.drawing = undefined));
  }

  /** Resolves when every frame asked for is drawn; at once in a hidden window, which draws none. */
  async idle(): Promise<void> {
    if (!document.hidden) await this.drawing;
  }

  private async drawWhileWanted(): Promise<void> {
    while (this.wanted) {
      await new Promise(requestAnimationFrame);
      this.wanted = false;
      const start = performance.now();
      await this.draw();
      const took = performance.now() - start;
      if (took > SLOW_FRAME_MS && useEditor.getState().status?.progress) {
        await new Promise((rested) => setTimeout(rested, took));
      }
    }
  }
}
