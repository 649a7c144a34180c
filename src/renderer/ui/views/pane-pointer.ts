/** Carries the pointer to shader panes. The picture says which is under it, and that takes a frame. */
import { HOME } from '../../../shared/views/faces';
import { MAIN_PANE } from '../../../shared/views/layouts';
import type { Point } from '../../tools/bench';
import { hasPointerScreens } from '../../tools/views/touch';
import { useDocument } from '../document';
import { canvas } from '../viewport/canvas';
import { useViewport } from '../viewport/view-store';

interface Wish {
  readonly at: Point | undefined;
  readonly isPressed: boolean;
}

let last: Promise<boolean> = Promise.resolve(false);
/** The last in the queue, if it has not begun. A move takes the place of that, but no press or release is lost. */
let waiting: { wish: Wish } | undefined;

async function deliver({ at, isPressed }: Wish): Promise<boolean> {
  const { viewer } = useViewport.getState();
  const pixel = at ? ([at.x * devicePixelRatio, at.y * devicePixelRatio] as const) : null;
  const pointer = await viewer?.point(pixel, isPressed);
  // An answer that went stale leaves the pointer where it was, and the button must still follow.
  if (pointer && pointer.isPressed !== isPressed)
    viewer!.change({ pointer: { ...pointer, isPressed } });
  return !!pointer;
}

function send(wish: Wish): Promise<boolean> {
  if (waiting?.wish.isPressed === wish.isPressed) {
    waiting.wish = wish;
    return last;
  }
  const turn = (waiting = { wish });
  return (last = last.then(() => {
    if (waiting === turn) waiting = undefined;
    return deliver(turn.wish);
  }));
}

const isLocked = (): boolean => document.pointerLockElement === canvas;

/** For the tools, which have no say while the pointer is locked. */
export async function touch(at: Point | undefined, isPressed: boolean): Promise<boolean> {
  return !isLocked() && send({ at, isPressed });
}

/** While the pointer is locked, it is at the middle of the player's pane. */
export function followCrosshair(): void {
  let isPressed = false;
  const aim = (): void => {
    const { viewer, view } = useViewport.getState();
    const pane = viewer?.panes().find(({ name }) => name === MAIN_PANE);
    if (!pane || !view) return;
    const mayTake = pane.world !== HOME || hasPointerScreens(useDocument.getState().document);
    const [x, y] = [pane.x + pane.width / 2, pane.y + pane.height / 2].map(
      (each) => each / devicePixelRatio,
    );
    if (mayTake || view.pointer) void send({ at: isLocked() ? { x, y } : undefined, isPressed });
  };
  for (const type of ['mousedown', 'mouseup'] as const) {
    const follow = ({ button }: MouseEvent): void => {
      if (button !== 0 || !isLocked()) return;
      isPressed = type === 'mousedown';
      aim();
    };
    window.addEventListener(type, follow, { capture: true });
  }
  document.addEventListener('pointerlockchange', () => {
    isPressed = false;
    aim();
  });
  useViewport.subscribe(
    ({ view }, before) => isLocked() && view?.pose !== before.view?.pose && aim(),
  );
}
