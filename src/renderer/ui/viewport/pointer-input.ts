import type { Viewer } from '../../frame/viewer';
import { Navigator, type Pointer } from '../../tools/navigator';
import { Picker } from '../../tools/picker';
import { edits } from '../document';
import { useViewport } from './view-store';

const CLICK_SLACK = 4;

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
  const picker = new Picker(
    ({ x, y }) => viewer.pick(x * devicePixelRatio, y * devicePixelRatio),
    (hit) =>
      (hit?.id ?? null) !== viewer.state().hovered && viewer.change({ hovered: hit?.id ?? null }),
  );
  let pressed: Pointer | undefined;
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
    pressed = pointerOf(event);
    canvas.setPointerCapture(event.pointerId);
    navigator.press({ ...pointerOf(event), button: BUTTONS[event.button], shift: event.shiftKey });
  });
  on('pointermove', (event) => {
    if (event.isPrimary) navigator.drag(pointerOf(event));
    picker.hover(navigator.gesture === 'idle' ? pointerOf(event) : undefined);
  });
  on('pointerleave', () => picker.hover(undefined));
  on('click', (event) => {
    const pointer = pointerOf(event);
    if (!pressed || Math.hypot(pointer.x - pressed.x, pointer.y - pressed.y) > CLICK_SLACK) return;
    void picker.at(pointer).then((hit) => {
      if (hit === undefined) return;
      useViewport.setState({ picked: hit ?? undefined });
      void edits.select({ placements: hit ? [hit.id] : [], nodes: [] });
    });
  });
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
