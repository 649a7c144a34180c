/** The mouse and the gamepads in play. It hears the canvas before the tools do. */
import { isSelecting } from '../../tools/actions';
import type { Point } from '../../tools/bench';
import { Couch, type Wish } from '../../tools/play/couch';
import { run } from '../session';
import { useEditor } from '../store';
import { canvas } from '../viewport/canvas';
import { scrollOf } from '../viewport/pointer-input';
import { toolbox } from '../viewport/tool-store';
import { useViewport } from '../viewport/view-store';
import { PLAY_DEEDS, switchPerson } from './play-actions';
import { isFollowed, pilot, pilots, playStatus, steer, usePlay } from './play-store';

/** In seconds. After a longer frame, a held key turns no farther. */
const LONGEST_STEP = 0.25;

/** Of `MouseEvent.buttons`: the right and the middle one. */
const LOOKING_BUTTONS = 2 | 4;

const isLocked = (): boolean => document.pointerLockElement === canvas;

/** With the pointer locked, a tool that makes things works at the middle of the picture. */
const isAiming = (): boolean => isLocked() && !isSelecting(toolbox.bench.settings().tool);

/** While the locked mouse drags a new shape to its size, and does not look: where its pointer would be. */
let sizing: Point | undefined;

function intercept<Type extends keyof HTMLElementEventMap>(
  type: Type,
  takes: (event: HTMLElementEventMap[Type]) => boolean,
): void {
  const listener = (event: HTMLElementEventMap[Type]): void => {
    if (isFollowed(playStatus()) && takes(event)) event.stopImmediatePropagation();
  };
  canvas.addEventListener(type, listener, { capture: true, passive: false });
}

function release(): void {
  sizing = undefined;
  toolbox.release();
}

function followMouse(): void {
  let isDragging = false;
  intercept('pointerdown', ({ buttons, pointerId }) => {
    isDragging = !isLocked() && (buttons & LOOKING_BUTTONS) !== 0;
    if (isDragging) canvas.setPointerCapture(pointerId);
    canvas.focus();
    return isLocked() || isDragging;
  });
  intercept('pointermove', ({ buttons, movementX, movementY }) => {
    isDragging &&= (buttons & LOOKING_BUTTONS) !== 0;
    if (!isLocked() && !isDragging) return false;
    if (sizing) toolbox.move((sizing = { x: sizing.x + movementX, y: sizing.y + movementY }));
    else pilot.look(movementX, movementY);
    steer();
    return true;
  });
  intercept('mousedown', ({ button }) => {
    if (button !== 0 || !isAiming()) return false;
    const { centre } = toolbox.bench.lens();
    if (toolbox.bench.settings().tool === 'shape') sizing = centre;
    toolbox.press({ ...centre, button: 'left' });
    return true;
  });
  intercept('mouseup', ({ button }) => {
    if (button === 0 && isLocked()) release();
    return false;
  });
  intercept('click', isLocked);
  intercept('dblclick', isLocked);
  intercept('wheel', (event) => {
    event.preventDefault();
    pilot.zoom(scrollOf(event).down);
    steer();
    return true;
  });
  // A key can open the palette or the console, which a locked pointer could not reach.
  document.addEventListener('focusin', ({ target }) => {
    if (isLocked() && target !== canvas) document.exitPointerLock();
  });
  document.addEventListener('pointerlockchange', () => {
    usePlay.setState({ mouse: isLocked() ? 'locked' : 'free' });
    release();
    toolbox.leave();
  });
}

const couch = new Couch();

const WISHES: Readonly<Record<Wish['deed'], (seat: number) => unknown>> = {
  join: (seat) => run(`world.play join ${seat + 1}`, true),
  leave: (seat) => run(`world.play leave ${seat + 1}`, true),
  switchCamera: switchPerson,
  pause: PLAY_DEEDS.pause,
};

function handOutPads(): void {
  pilots.forEach((each, seat) => (each.pad = couch.padOf(seat)));
}

function readPads(): void {
  // The list is missing where the page's address is not a secure one.
  const devices = (navigator.getGamepads?.() ?? []).flatMap((each) =>
    each?.mapping === 'standard' ? each : [],
  );
  const taken = playStatus()!.seats.map((camera) => camera !== null);
  if (!document.hasFocus()) couch.letGo();
  else for (const { deed, seat } of couch.read(devices, taken)) WISHES[deed](seat);
  handOutPads();
}

let isPolling = false;

async function pollWhilePlaying(): Promise<void> {
  isPolling = true;
  let aimedFrom: unknown;
  for (let last = performance.now(); playStatus()?.hasPlayer;) {
    const now = performance.now();
    readPads();
    for (const each of pilots) each.pass(Math.min((now - last) / 1000, LONGEST_STEP));
    last = now;
    steer();
    // A pointer that rests while the camera moves is over something new.
    const pose = isAiming() && !sizing ? useViewport.getState().view?.pose : undefined;
    if (pose && pose !== aimedFrom) toolbox.move(toolbox.bench.lens().centre);
    aimedFrom = pose;
    await new Promise(requestAnimationFrame);
  }
  pilot.letGo();
  couch.clear();
  handOutPads();
  steer();
  isPolling = false;
}

export function followPlay(): void {
  followMouse();
  useEditor.subscribe(({ status }, before) => {
    if (status?.play?.hasPlayer && !isPolling) void pollWhilePlaying();
    if (isFollowed(before.status?.play) && !isFollowed(status?.play)) document.exitPointerLock();
  });
}
