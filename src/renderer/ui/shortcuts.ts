import { historyStepOf, type MenuAction, MENUS } from '../../shared/protocol/menus';
import { perform } from './session';

const COMMAND_KEY = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl+';

export function keysLabel(keys: string): string {
  return keys.replace('CmdOrCtrl+', COMMAND_KEY);
}

function takesText(target: EventTarget | null): boolean {
  return (
    target instanceof Element &&
    target.closest('input, textarea, select, dialog, [contenteditable], .monaco-editor') !== null
  );
}

/**
 * Runs the menu item whose keys were pressed. While text is being typed, only those with Ctrl, and
 * not Undo or Redo, which are then the text's.
 */
export function onShortcut(event: KeyboardEvent): void {
  if (event.altKey) return;
  const held = event.ctrlKey || event.metaKey;
  // Without Ctrl, Shift is only how some keyboards reach a key.
  const modifiers = held ? `CmdOrCtrl+${event.shiftKey ? 'Shift+' : ''}` : '';
  const keys = modifiers + event.key.toUpperCase();
  const item = Object.values(MENUS)
    .flat()
    .find((each) => each.keys === keys || each.otherKeys === keys);
  if (!item || (takesText(event.target) && (!held || historyStepOf(item.action)))) return;
  event.preventDefault();
  perform(item.action);
}

/** A native menu cannot tell where the focus is. */
export function onNativeMenu(action: MenuAction): void {
  const step = historyStepOf(action);
  if (step && takesText(document.activeElement)) document.execCommand(step);
  else perform(action);
}
