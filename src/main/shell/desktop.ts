/** The worlds that the desktop asks Kiln to open: as an argument, from a second instance, or from the Finder. */
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

import { app, type BrowserWindow, dialog } from 'electron';

import { messageOf } from '../../shared/refusal';
import type { Host } from '../host';

/** Linux desktops may pass a URL. Switches are Chromium's, and Electron's own arguments are no JSON files. */
function worldAmong(args: readonly string[]): string | undefined {
  const name = args.findLast((each) => !each.startsWith('-') && /\.json$/i.test(each));
  try {
    return name?.startsWith('file:') ? fileURLToPath(name) : name && resolve(name);
  } catch {
    // A URL of another machine. Opening it as a path says that it cannot be read.
    return name;
  }
}

/** It must be made before `ready`, since macOS tells of the file that started Kiln before that. */
export class Desktop {
  /** Asked for while there was no window. */
  private waiting = worldAmong(process.argv.slice(1));
  private show: ((world: string | undefined) => void) | undefined;

  constructor() {
    app.on('open-file', (event, path) => {
      event.preventDefault();
      this.ask(path);
    });
    // Chromium reorders the second instance's arguments, so it sends the path by itself.
    app.on('second-instance', (_event, _args, _folder, sent) => {
      const { world } = (sent ?? {}) as { world?: unknown };
      this.ask(typeof world === 'string' ? world : undefined);
    });
  }

  /** Gives whether another instance is running, which has then been asked for this one's world. */
  handOver(): boolean {
    return !app.requestSingleInstanceLock({ world: this.waiting ?? null });
  }

  take(): string | undefined {
    const { waiting } = this;
    this.waiting = undefined;
    return waiting;
  }

  /** From now on, worlds open in this window. */
  serve(host: Host, window: BrowserWindow): void {
    this.show = (world) => {
      if (window.isDestroyed()) return;
      if (window.isMinimized()) window.restore();
      window.focus();
      if (world === undefined || world === resolve(host.world.path)) return;
      host.open(world).catch((error: unknown) => {
        // The page asks about unsaved edits, and then opens the world itself.
        if (host.status.prompt || window.isDestroyed()) return;
        const message = 'Kiln could not open that world';
        void dialog.showMessageBox(window, { type: 'error', message, detail: messageOf(error) });
      });
    };
    if (this.waiting !== undefined) this.show(this.take());
  }

  private ask(world: string | undefined): void {
    if (this.show) this.show(world);
    else this.waiting = world ?? this.waiting;
  }
}
