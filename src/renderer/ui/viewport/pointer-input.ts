/** Feeds the canvas's pointer, wheel and drop events to the tools. */
import type { Viewer } from '../../frame/viewer';
import { isSelecting } from '../../tools/actions';
import { gap, type Pointer } from '../../tools/bench';
import { Picker } from '../../tools/picker';
import { isFreePlacement } from '../../tools/scene/entered';
import { useDocument } from '../document';
import { CREATION_DRAG_TYPE } from '../library/creation-drag';
import { canvas } from './canvas';
import { toolbox, useTools } from './tool-store';
import { useViewport } from './view-store';

/** A drag of this type comes from the palette, which has chosen its shape by then. */
export const SHAPE_DRAG_TYPE = 'application/x-kiln-shape';

const BUTTONS = ['left', 'middle', 'right'] as const;
const CLICK_SLACK = 4;
const PIXELS_PER_LINE = 40;

function pointerOf(event: MouseEvent): Pointer {
  const { left, top } = canvas.getBoundingClientRect();
  const isPen = event instanceof PointerEvent && event.pointerType === 'pen';
  return {
    x: event.clientX - left,
    y: event.clientY - top,
    shift: event.shiftKey,
    ctrl: event.ctrlKey || event.metaKey,
    alt: event.altKey,
    pressure: isPen ? event.pressure : undefined,
  };
}

/** In pixels. */
export function scrollOf(event: WheelEvent): { right: number; down: number } {
  const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE;
  return { right: event.deltaX * unit, down: event.deltaY * unit };
}

function on<Type extends keyof HTMLElementEventMap>(
  type: Type,
  handle: (event: HTMLElementEventMap[Type]) => void,
): void {
  canvas.addEventListener(type, handle, { passive: false });
}

/** The frame's own answers: the outline of the placement under the pointer, and the last surface clicked. */
function followPicks(viewer: Viewer): void {
  const picker = new Picker(
    ({ x, y }) => viewer.pick(x * devicePixelRatio, y * devicePixelRatio),
    (hit) => {
      const isFree = hit && isFreePlacement(useDocument.getState().document, hit.id);
      const hovered = isFree ? hit.id : null;
      if (hovered !== viewer.state().hovered) viewer.change({ hovered });
    },
  );
  const selects = (): boolean => isSelecting(useTools.getState().settings.tool);
  const outlines = (): boolean => {
    const { activity, hot } = useTools.getState().overlay;
    return activity === 'idle' && !hot && useDocument.getState().entered === undefined;
  };
  let pressed: Pointer | undefined;
  on('pointerdown', (event) => (pressed = selects() ? pointerOf(event) : undefined));
  on('pointermove', (event) =>
    picker.hover(event.buttons === 0 && outlines() ? pointerOf(event) : undefined),
  );
  on('pointerleave', () => picker.hover(undefined));
  useTools.subscribe(() => outlines() || picker.hover(undefined));
  on('click', (event) => {
    if (!pressed || gap(pressed, pointerOf(event)) > CLICK_SLACK) return;
    void picker.at(pressed).then((hit) => {
      if (hit !== undefined) useViewport.setState({ picked: hit ?? undefined });
    });
  });
}

function followDrops(): void {
  const carries = ({ dataTransfer }: DragEvent, type: string): boolean =>
    dataTransfer?.types.includes(type) === true;
  on('dragover', (event) => {
    if (!carries(event, SHAPE_DRAG_TYPE) && !carries(event, CREATION_DRAG_TYPE)) return;
    event.preventDefault();
    event.stopPropagation();
    event.dataTransfer!.dropEffect = 'copy';
    if (carries(event, SHAPE_DRAG_TYPE)) toolbox.move(pointerOf(event));
    else toolbox.carry(pointerOf(event));
  });
  on('dragleave', () => toolbox.leave());
  on('drop', (event) => {
    if (carries(event, CREATION_DRAG_TYPE)) {
      toolbox.dropCreation(event.dataTransfer!.getData(CREATION_DRAG_TYPE), pointerOf(event));
    } else if (carries(event, SHAPE_DRAG_TYPE)) {
      toolbox.press({ ...pointerOf(event), alt: false, button: 'left' });
      toolbox.release();
    } else return;
    event.preventDefault();
    canvas.focus();
  });
}

export function followPointer(viewer: Viewer): void {
  let isDown = false;
  on('pointerdown', (event) => {
    if (!event.isPrimary || event.button >= BUTTONS.length) return;
    isDown = true;
    canvas.setPointerCapture(event.pointerId);
    canvas.focus();
    toolbox.press({ ...pointerOf(event), button: BUTTONS[event.button] });
  });
  on('pointermove', (event) => {
    if (!event.isPrimary) return;
    // A pen reports more often than frames are drawn, and a stroke wants all of it.
    const events = event.getCoalescedEvents();
    for (const each of events.length > 0 ? events : [event]) toolbox.move(pointerOf(each));
  });
  on('pointercancel', () => toolbox.interrupt());
  for (const type of ['pointerup', 'lostpointercapture'] as const) {
    on(type, ({ isPrimary }) => {
      if (isPrimary && isDown) toolbox.release();
      isDown &&= !isPrimary;
    });
  }
  on('pointerleave', () => toolbox.leave());
  on('dblclick', (event) => toolbox.doubleClick(pointerOf(event)));
  // The middle button would start the browser's own scrolling.
  on('mousedown', (event) => event.button === 1 && event.preventDefault());
  on('contextmenu', (event) => event.preventDefault());
  on('wheel', (event) => {
    event.preventDefault();
    toolbox.scroll({ ...pointerOf(event), ...scrollOf(event), time: event.timeStamp });
  });
  followDrops();
  followPicks(viewer);
}
