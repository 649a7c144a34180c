import {
  BrowserWindow,
  dialog,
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
import { ICON, PRELOAD_SCRIPT } from '../paths';
import { serveView } from '../session';
import { guardClose } from './close-guard';
import { chooseFile } from './file-dialogs';
import { installMenu } from './menu';
import { isPageAddress, PAGE_ADDRESS } from './page-scheme';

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

function isFromPage({ senderFrame: frame }: IpcMainEvent | IpcMainInvokeEvent): boolean {
  return frame !== null && frame.parent === null && isPageAddress(frame.url);
}

/** The host has the document, so a page that has crashed or has not loaded costs no edit. */
async function offerReload(window: BrowserWindow, cause: string): Promise<void> {
  if (window.isDestroyed()) return;
  const { response } = await dialog.showMessageBox(window, {
    type: 'error',
    message: "The editor's page has stopped",
    detail: `${cause}\n\nYour edits are kept.`,
    buttons: ['Reload', 'Close'],
    cancelId: 1,
    noLink: true,
  });
  if (window.isDestroyed()) return;
  if (response === 0) load(window);
  else window.close();
}

function load(window: BrowserWindow): void {
  window.loadURL(PAGE_ADDRESS).catch((error: NodeJS.ErrnoException) => {
    // That one means that the window has closed, or that a newer load has taken over.
    if (error.code !== 'ERR_ABORTED') void offerReload(window, error.message);
  });
}

export function openWindow(host: Host): BrowserWindow {
  const window = new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 800,
    minHeight: 500,
    backgroundColor: '#141518',
    icon: ICON,
    webPreferences: {
      preload: PRELOAD_SCRIPT,
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // It would fetch dictionaries from the network.
      spellcheck: false,
      // Bakes and other programs' commands wait for the page, also behind another window.
      backgroundThrottling: false,
    },
  });
  windows.add(window);
  window.on('closed', () => windows.delete(window));
  guardClose(window, host);

  const page = window.webContents;
  page.on('render-process-gone', (_event, { reason }) => {
    if (reason !== 'clean-exit') void offerReload(window, `The reason is: ${reason}.`);
  });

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
  load(window);
  return window;
}
