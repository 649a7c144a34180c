/** The keys that play takes from the tools. */
import { isEmpty } from '../../../shared/document/selection';
import { isSelecting } from '../../tools/actions';
import { useDocument } from '../document';
import { canvas } from '../viewport/canvas';
import { toolbox, useTools } from '../viewport/tool-store';
import { PLAY_DEEDS } from './play-actions';
import { isFollowed, pilot, playStatus, steer } from './play-store';

/** For the sheet of shortcuts. */
export const PLAY_KEYS = [
  { label: 'Walk', keys: 'WASD' },
  { label: 'Walk and turn', keys: 'Arrows' },
  { label: 'Look up, down', keys: 'PageUp PageDown' },
  { label: 'Run', keys: 'Shift' },
  { label: 'Jump', keys: 'Space' },
  { label: 'First or third person', keys: 'V' },
  { label: 'Look with the mouse, or free it', keys: 'F' },
  { label: 'Free the mouse, put the tool down, or stop', keys: 'Escape' },
];

/** Whether Escape has nothing left to do for the tools. */
function areToolsAtRest(): boolean {
  const { selection, entered } = useDocument.getState();
  const { settings, overlay } = useTools.getState();
  const isIdle = isSelecting(settings.tool) && overlay.activity === 'idle' && !toolbox.isBusy;
  return isIdle && isEmpty(selection) && entered === undefined;
}

function deedOf(code: string): (() => unknown) | undefined {
  if (code === 'KeyV') return PLAY_DEEDS['switch-person'];
  if (code === 'KeyF' || (code === 'Escape' && document.pointerLockElement))
    return PLAY_DEEDS.mouse;
  return code === 'Escape' && areToolsAtRest() ? PLAY_DEEDS.play : undefined;
}

/** Gives whether play has taken the key. */
export function pressInPlay(event: KeyboardEvent): boolean {
  const { code, target, repeat, ctrlKey, metaKey, altKey } = event;
  const hasFocus = target === canvas || target === document.body;
  if (!isFollowed(playStatus()) || !hasFocus || ctrlKey || metaKey || altKey) return false;
  // A unit that is being typed into a gesture may have any letter.
  if (useTools.getState().overlay.readout?.typed) return false;
  if (pilot.key(code, true)) {
    steer();
    return true;
  }
  const deed = deedOf(code);
  if (!repeat) deed?.();
  return deed !== undefined;
}

/** Without a code, of every key. */
export function releaseInPlay(code?: string): void {
  // macOS reports no key's release while Command is down.
  if (code === undefined || code.startsWith('Meta')) pilot.letGo();
  else pilot.key(code, false);
  if (playStatus()) steer();
}
