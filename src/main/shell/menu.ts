import { Menu, type MenuItemConstructorOptions } from 'electron';

import { type MenuAction, type MenuItem, MENUS } from '../../shared/protocol/menus';

export function installMenu(choose: (action: MenuAction) => void): void {
  const submenu = (items: readonly MenuItem[]): MenuItemConstructorOptions[] =>
    items.flatMap(({ label, keys, action, startsGroup }) => [
      ...(startsGroup ? [{ type: 'separator' } as const] : []),
      // A bare letter as an accelerator would be taken from the console. The page handles those.
      { label, accelerator: keys?.includes('+') ? keys : undefined, click: () => choose(action) },
    ]);
  const isMac = process.platform === 'darwin';
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? [{ role: 'appMenu' } as const] : []),
      {
        label: 'File',
        submenu: [
          ...submenu(MENUS.File),
          { type: 'separator' },
          { role: isMac ? 'close' : 'quit' },
        ],
      },
      { role: 'editMenu' },
      {
        label: 'View',
        submenu: [...submenu(MENUS.View), { type: 'separator' }, { role: 'togglefullscreen' }],
      },
      { role: 'windowMenu' },
      {
        role: 'help',
        submenu: [...submenu(MENUS.Help), { type: 'separator' }, { role: 'toggleDevTools' }],
      },
    ]),
  );
}
