import { contextBridge, ipcRenderer } from 'electron';

import type { MenuItem } from '../shared/protocol/menu-actions';
import { SHELL_CHANNELS, type ShellBridge } from '../shared/protocol/shell';

// The context bridge carries no ports, so this one goes to the page as a window message.
ipcRenderer.on(SHELL_CHANNELS.port, ({ ports }) =>
  window.postMessage(SHELL_CHANNELS.port, '/', ports),
);

const bridge: ShellBridge = {
  requestPort: () => ipcRenderer.send(SHELL_CHANNELS.port),
  onMenu(listener) {
    ipcRenderer.on(SHELL_CHANNELS.menu, (_event, item: MenuItem) => listener(item));
  },
  editText: (action) => ipcRenderer.send(SHELL_CHANNELS.text, action),
  chooseFile: (question) =>
    ipcRenderer.invoke(SHELL_CHANNELS.file, question) as Promise<string | undefined>,
};

contextBridge.exposeInMainWorld('kilnShell', bridge);
