import { useEditor } from '../store';

/** A GPU that takes longer over a frame is a software one, whose cores a bake needs too. */
const SLOW_FRAME_MS = 100;

/** Draws only one frame at a time, and none unless it is asked to or the picture can improve. */
export class FramePacer {
  private wanted = false;
  private isDrawing = false;
  private waiting: (() => void)[] = [];

  /** @param draw Resolves when the GPU has finished the frame. */
  constructor(
    private readonly draw: () => Promise<unknown>,
    private readonly isRestless: () => boolean,
  ) {}

  request(): void {
    this.wanted = true;
    if (!this.isDrawing) void this.drawWhileWanted();
  }

  /** Resolves when every frame asked for is drawn; at once in a hidden window, which draws none. */
  async idle(): Promise<void> {
    if (this.isDrawing && !document.hidden)
      await new Promise<void>((drawn) => this.waiting.push(drawn));
  }

  private async drawWhileWanted(): Promise<void> {
    this.isDrawing = true;
    for (let goesOn = true; goesOn;) {
      await new Promise(requestAnimationFrame);
      this.wanted = false;
      const start = performance.now();
      // A frame fails when its device is lost, and the rebuilt view then asks for another.
      const isDrawn = await this.draw().then(
        () => true,
        () => false,
      );
      const took = performance.now() - start;
      if (!this.wanted) for (const drawn of this.waiting.splice(0)) drawn();
      if (took > SLOW_FRAME_MS && useEditor.getState().status?.progress)
        await new Promise((rested) => setTimeout(rested, took));
      goesOn = this.wanted || (isDrawn && this.isRestless());
    }
    this.isDrawing = false;
    for (const drawn of this.waiting.splice(0)) drawn();
  }
}
