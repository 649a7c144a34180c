import { Menu, type MenuItemConstructorOptions } from 'electron';

import type { MenuItem } from '../../shared/protocol/menu-actions';
import { MENUS } from '../../shared/protocol/menus';

type Options = MenuItemConstructorOptions;

const SEPARATOR: Options = { type: 'separator' };

export function installMenu(choose: (item: MenuItem) => void): void {
  const isMac = process.platform === 'darwin';
  const optionsOf = (item: MenuItem): Options => {
    const { label, keys, items } = item;
    if (items) return { label, submenu: submenu(items) };
    return {
      label,
      // macOS registers every accelerator, and would take keys that type text from the console.
      accelerator: !isMac || keys?.includes('CmdOrCtrl') ? keys : undefined,
      // The page knows where the focus is, so it handles the keys.
      registerAccelerator: false,
      click: () => choose(item),
    };
  };
  const submenu = (items: readonly MenuItem[]): Options[] =>
    items.flatMap((item) => (item.startsGroup ? [SEPARATOR, optionsOf(item)] : [optionsOf(item)]));
  const native: Partial<Record<string, Options['role']>> = {
    File: isMac ? 'close' : 'quit',
    View: 'togglefullscreen',
    Window: 'minimize',
    Help: 'toggleDevTools',
  };
  const menus = Object.entries(MENUS).map(([label, items]): Options => ({
    label,
    submenu: [...submenu(items), ...(native[label] ? [SEPARATOR, { role: native[label] }] : [])],
  }));
  Menu.setApplicationMenu(Menu.buildFromTemplate(isMac ? [{ role: 'appMenu' }, ...menus] : menus));
}
