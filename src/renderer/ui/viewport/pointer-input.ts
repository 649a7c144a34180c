import type { Viewer } from '../../frame/viewer';
import { Navigator, type Pointer } from '../../tools/navigator';

const BUTTONS = ['left', 'middle', 'right'] as const;

/** A trackpad's pinch arrives as a scroll with Ctrl held, in much smaller steps. */
const PINCH_GAIN = 7;
const PIXELS_PER_LINE = 40;

/** Feeds a canvas's pointer events to the navigator. */
export function followPointer(canvas: HTMLCanvasElement, viewer: Viewer): void {
  const navigator = new Navigator({
    pose: () => viewer.state().pose,
    move: (pose) => viewer.change({ pose }),
    size: () => ({ width: canvas.clientWidth, height: canvas.clientHeight }),
  });
  const pointerOf = ({ offsetX, offsetY }: MouseEvent): Pointer => ({ x: offsetX, y: offsetY });
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    handle: (event: HTMLElementEventMap[Type]) => void,
  ): void =>
    canvas.addEventListener(
      type,
      (event) => {
        handle(event);
        canvas.dataset.gesture = navigator.gesture;
      },
      { passive: false },
    );

  on('pointerdown', (event) => {
    if (!event.isPrimary || event.button >= BUTTONS.length) return;
    canvas.setPointerCapture(event.pointerId);
    navigator.press({ ...pointerOf(event), button: BUTTONS[event.button], shift: event.shiftKey });
  });
  on('pointermove', (event) => event.isPrimary && navigator.drag(pointerOf(event)));
  on('lostpointercapture', () => navigator.release());
  on('keydown', ({ key }) => key === 'Escape' && navigator.cancel());
  on('contextmenu', (event) => event.preventDefault());
  on('wheel', (event) => {
    event.preventDefault();
    const pixels =
      event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE);
    const isPinch = event.ctrlKey && Math.abs(pixels) < PIXELS_PER_LINE;
    navigator.scroll(pointerOf(event), isPinch ? PINCH_GAIN * pixels : pixels);
  });
}
