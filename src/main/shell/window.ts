import {
  BrowserWindow,
  type IpcMainEvent,
  type IpcMainInvokeEvent,
  MessageChannelMain,
  type MessagePortMain,
} from 'electron';

import { FILE_QUESTIONS } from '../../shared/protocol/file-questions';
import { TEXT_ACTIONS, type TextAction } from '../../shared/protocol/menu-actions';
import type { Port } from '../../shared/protocol/port';
import { SHELL_CHANNELS } from '../../shared/protocol/shell';
import type { Host } from '../host';
import { PRELOAD_SCRIPT } from '../paths';
import { serveView } from '../session';
import { guardClose } from './close-guard';
import { chooseFile } from './file-dialogs';
import { installMenu } from './menu';
import { PAGE_ADDRESS } from './page-scheme';

/** Held, or they would be collected, which closes them. */
const windows = new Set<BrowserWindow>();
const ports = new Set<MessagePortMain>();

/** Buffers are copied: naming one in a transfer list would throw. */
function portOf(end: MessagePortMain): Port {
  ports.add(end);
  return {
    post: (message) => end.postMessage(message),
    listen(onMessage, onClose) {
      end.on('message', ({ data }) => onMessage(data));
      end.on('close', () => {
        ports.delete(end);
        onClose();
      });
      end.start();
    },
  };
}

function isFromPage({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent): boolean {
  return senderFrame?.url.startsWith(PAGE_ADDRESS) === true;
}

export async function openWindow(host: Host): Promise<void> {
  const window = new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 800,
    minHeight: 500,
    backgroundColor: '#141518',
    webPreferences: {
      preload: PRELOAD_SCRIPT,
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
    },
  });
  windows.add(window);
  window.on('closed', () => windows.delete(window));
  guardClose(window, host);

  const page = window.webContents;
  page.setWindowOpenHandler(() => ({ action: 'deny' }));
  page.on('will-navigate', (event) => event.url !== PAGE_ADDRESS && event.preventDefault());
  page.session.setPermissionRequestHandler((_page, permission, answer) =>
    answer(permission === 'pointerLock'),
  );

  // The page asks once it listens, and again after every reload.
  page.ipc.on(SHELL_CHANNELS.port, (event) => {
    if (!isFromPage(event)) return;
    const { port1, port2 } = new MessageChannelMain();
    serveView(host, portOf(port1));
    page.postMessage(SHELL_CHANNELS.port, null, [port2]);
  });
  page.ipc.handle(SHELL_CHANNELS.file, (event, name: keyof typeof FILE_QUESTIONS) =>
    isFromPage(event) && Object.hasOwn(FILE_QUESTIONS, name)
      ? chooseFile(window, FILE_QUESTIONS[name], host)
      : undefined,
  );
  page.ipc.on(SHELL_CHANNELS.text, (event, action: TextAction) => {
    if (isFromPage(event) && TEXT_ACTIONS.includes(action)) page[action]();
  });
  installMenu((item) => page.send(SHELL_CHANNELS.menu, item));
  await window.loadURL(PAGE_ADDRESS);
}
