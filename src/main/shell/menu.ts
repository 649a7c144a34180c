import { Menu, type MenuItemConstructorOptions } from 'electron';

import { historyStepOf, type MenuAction, type MenuItem, MENUS } from '../../shared/protocol/menus';

export function installMenu(choose: (action: MenuAction) => void): void {
  const submenu = (items: readonly MenuItem[]): MenuItemConstructorOptions[] =>
    items.flatMap(({ label, keys, action, startsGroup }) => [
      ...(startsGroup ? [{ type: 'separator' } as const] : []),
      {
        label,
        // A bare letter as an accelerator would be taken from the console. The page handles those.
        accelerator: keys?.includes('+') ? keys : undefined,
        // Undo belongs to a text field first. On macOS the menu gets it anyway, and the page decides.
        registerAccelerator: historyStepOf(action) === undefined,
        click: () => choose(action),
      },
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
      {
        label: 'Edit',
        submenu: [
          ...submenu(MENUS.Edit),
          { type: 'separator' },
          ...(['cut', 'copy', 'paste', 'selectAll'] as const).map((role) => ({ role })),
        ],
      },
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
