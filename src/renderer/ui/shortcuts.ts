import { MENUS } from '../../shared/protocol/menus';
import { perform } from './session';

const COMMAND_KEY = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl+';

export function keysLabel(keys: string): string {
  return keys.replace('CmdOrCtrl+', COMMAND_KEY);
}

/** Runs the menu item whose keys were pressed. While text is being typed, only those with Ctrl. */
export function onShortcut(event: KeyboardEvent): void {
  const held = event.ctrlKey || event.metaKey;
  const typing =
    event.target instanceof Element &&
    event.target.closest('input, select, dialog, .monaco-editor');
  if (event.altKey || (held && event.shiftKey) || (typing && !held)) return;
  const keys = `${held ? 'CmdOrCtrl+' : ''}${event.key.toUpperCase()}`;
  const item = Object.values(MENUS)
    .flat()
    .find((each) => each.keys === keys);
  if (!item) return;
  event.preventDefault();
  perform(item.action);
}
