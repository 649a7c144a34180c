/** Offers every key to the tools before the menus see it, unless text is being typed. */
import { keysOf } from '../../tools/keys';
import { pressInPlay, releaseInPlay } from '../play/play-keys';
import { canvas } from './canvas';
import { toolbox, useTools } from './tool-store';

const TAKES_KEYS =
  'input:not([type=checkbox], [type=range]), textarea, select, dialog, [role=menu], [popover], [contenteditable], .monaco-editor';

const MODIFIERS = ['Shift', 'Control', 'Alt', 'Meta'];

/** In seconds. After a longer frame the camera flies no farther, or it would jump through walls. */
const LONGEST_STEP = 0.25;

let hurries = false;
let isFlying = false;

async function fly(): Promise<void> {
  isFlying = true;
  for (let last = performance.now(); toolbox.navigator.isFlying;) {
    await new Promise(requestAnimationFrame);
    const now = performance.now();
    toolbox.navigator.fly(Math.min((now - last) / 1000, LONGEST_STEP), hurries);
    last = now;
  }
  isFlying = false;
}

/** Ctrl and Shift change what the pointer means, even while it rests. */
function followModifiers({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  hurries = shiftKey;
  if (!MODIFIERS.includes(key)) return false;
  toolbox.modify({ shift: shiftKey, ctrl: ctrlKey || metaKey, alt: altKey });
  return true;
}

function isTaken(event: KeyboardEvent): boolean {
  const { key, code, target } = event;
  if (toolbox.steer(code, true)) {
    if (!isFlying) void fly();
    return true;
  }
  const hasFocus = target === canvas || target === document.body;
  if (target === canvas && (key === 'ContextMenu' || (key === 'F10' && event.shiftKey))) {
    useTools.setState({ menuAt: toolbox.bench.lens().centre });
    return true;
  }
  const types = key.length === 1 && !event.ctrlKey && !event.metaKey;
  const keys = code.startsWith('Numpad') && key !== 'Enter' ? code : keysOf(event);
  // From the page's body, Tab is how the keyboard first reaches the controls.
  return toolbox.key({
    keys,
    text: types ? key : '',
    hasFocus: key === 'Tab' ? target === canvas : hasFocus,
  });
}

export function followKeys(): void {
  const onKeyDown = (event: KeyboardEvent): void => {
    const isText = event.target instanceof Element && event.target.closest(TAKES_KEYS);
    if (isText || !canvas.isConnected) return;
    const isPlayed = pressInPlay(event);
    if (followModifiers(event) || !(isPlayed || isTaken(event))) return;
    event.preventDefault();
    event.stopPropagation();
  };
  window.addEventListener('keydown', onKeyDown, { capture: true });
  window.addEventListener('keyup', (event) => {
    releaseInPlay(event.code);
    if (!followModifiers(event)) toolbox.steer(event.code, false);
  });
  // A gesture that waits for clicks or a value would keep every other panel from editing.
  window.addEventListener('pointerdown', ({ target }) => target !== canvas && toolbox.interrupt(), {
    capture: true,
  });
  window.addEventListener('blur', () => {
    toolbox.navigator.end();
    releaseInPlay();
  });
}
