import type { MenuItem } from '../../shared/protocol/menu-actions';
import { MENU_ITEMS } from '../../shared/protocol/menus';
import { keysOf } from '../tools/keys';
import { isAvailable, perform } from './actions/perform';
import { edits } from './document';
import { shell } from './host-port';

const IS_MAC = navigator.userAgent.includes('Mac');

export function keysLabel(keys: string): string {
  return IS_MAC
    ? keys.replace('CmdOrCtrl+', '⌘').replace('Alt+', '⌥').replace('Shift+', '⇧')
    : keys.replace('CmdOrCtrl', 'Ctrl');
}

const TEXT_FIELDS =
  'input:not([type=checkbox], [type=radio], [type=range]), textarea, [contenteditable], .monaco-editor';

function isWithin(target: EventTarget | null, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

/** While text is being typed, only keys that type nothing work, and none that edits the selection. */
function yieldsToText(
  { inText, needs, menu }: MenuItem & { menu: string },
  event: KeyboardEvent,
): boolean {
  if (menu === 'Play') return false;
  const types = !event.ctrlKey && !event.metaKey && (!event.altKey || IS_MAC);
  // AltGr arrives as Ctrl and Alt together, and no menu item has both.
  return types || inText !== undefined || needs !== undefined || menu === 'Edit';
}

/** Runs the menu item whose keys were pressed, unless something nearer has taken them. */
export function onShortcut(event: KeyboardEvent, where?: 'even in text'): void {
  if (event.defaultPrevented || isWithin(event.target, 'dialog, [role=menu]')) return;
  const keys = keysOf(event);
  const item = MENU_ITEMS.find((each) => each.keys === keys || each.otherKeys === keys);
  if (!item) return;
  if (!where && isWithin(event.target, TEXT_FIELDS) && yieldsToText(item, event)) return;
  if (isWithin(event.target, 'select') && keys.length === 1) return;
  if (item.inText === 'copy' && getSelection()?.isCollapsed === false) return;
  event.preventDefault();
  if (!item.needs) return perform(item.action);
  // A click just before may not have reached the mirror yet.
  void edits.settled().then(() => isAvailable(item) && perform(item.action));
}

/** A native menu cannot tell where the focus is. */
export function onNativeMenu({ action, inText }: MenuItem): void {
  if (inText && isWithin(document.activeElement, TEXT_FIELDS)) shell?.editText(inText);
  else if (action) perform(action);
}
