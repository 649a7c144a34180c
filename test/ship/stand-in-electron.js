/**
 * Takes the place of the `electron` module, so that the built shell runs on plain Node. It tells the
 * test of each call, and emits what the test sends. It shows what the shell does, not what Electron does.
 */
import { EventEmitter } from 'node:events';
import process from 'node:process';
import { setImmediate } from 'node:timers/promises';

const told =
  (name, result) =>
  (...args) => {
    process.send({ name, args: JSON.parse(JSON.stringify(args)) });
    return result;
  };

function isPrevented(emitter, name, details, ...args) {
  let prevented = false;
  emitter.emit(name, { ...details, preventDefault: () => (prevented = true) }, ...args);
  return prevented;
}

export const app = Object.assign(new EventEmitter(), {
  commandLine: { appendSwitch() {}, getSwitchValue: () => '', hasSwitch: () => false },
  setPath: told('setPath'),
  enableSandbox: told('enableSandbox'),
  requestSingleInstanceLock: told('lock', !process.env.IS_SECOND),
  async whenReady() {
    if (process.env.EARLY_FILE) isPrevented(app, 'open-file', {}, process.env.EARLY_FILE);
    await setImmediate();
  },
  quit: () => isPrevented(app, 'will-quit') || app.exit(),
  exit: (status) => process.send({ name: 'exit' }, () => process.exit(status)),
});

const held = {};

export class BrowserWindow extends EventEmitter {
  webContents = Object.assign(new EventEmitter(), {
    ipc: Object.assign(new EventEmitter(), { handle() {} }),
    session: Object.assign(new EventEmitter(), {
      setPermissionRequestHandler: (handler) => (held.request = handler),
      setPermissionCheckHandler: (handler) => (held.check = handler),
    }),
    setWindowOpenHandler: (handler) => (held.open = handler),
    postMessage: told('postMessage'),
    getURL: () => 'kiln://editor/',
  });

  loadURL = told('loadURL', Promise.resolve());
  focus = told('focus');
  isMinimized = () => false;
  isDestroyed = () => this.destroyed === true;
  setDocumentEdited() {}
  toJSON = () => 'window';

  constructor(options) {
    super();
    held.window = this;
    told('window')(options);
    app.emit('web-contents-created', {}, this.webContents);
  }

  close() {
    if (!isPrevented(this, 'close')) this.destroy();
  }

  destroy() {
    this.destroyed = true;
    app.emit('window-all-closed');
  }
}

export class MessageChannelMain {
  port1 = Object.assign(new EventEmitter(), { start() {}, postMessage() {} });
  port2 = 'port';
}

export const dialog = {
  showErrorBox: told('errorBox'),
  async showMessageBox(_window, options) {
    told('messageBox')(options);
    return { response: options.buttons?.indexOf(held.press) ?? 0 };
  },
};
export const Menu = { buildFromTemplate() {}, setApplicationMenu() {} };
export const protocol = {
  registerSchemesAsPrivileged() {},
  handle: (_scheme, handler) => (held.serve = handler),
};

const page = () => held.window.webContents;
const DEEDS = {
  app: (name, ...args) => isPrevented(app, name, {}, ...args),
  page: (name, details, ...args) => isPrevented(page(), name, details, ...args),
  ipc: (channel, senderFrame) => page().ipc.emit(channel, { senderFrame }),
  press: (button) => (held.press = button),
  close: () => held.window.close(),
  openWindow: () => held.open({}),
  permits: async (name) => [
    held.check(page(), name),
    await new Promise((answer) => held.request(page(), name, answer)),
  ],
  async fetch(url) {
    const { status, headers } = await held.serve({ url });
    return { status, ...Object.fromEntries(headers) };
  },
};

process.on('message', async ([deed, ...args]) =>
  process.send({ name: 'done', args: [await DEEDS[deed](...args)] }),
);
