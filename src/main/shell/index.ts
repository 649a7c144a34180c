/** Electron's main process: a window around the same host and page that `kiln serve` joins. */
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';

import { app, dialog } from 'electron';

import { messageOf, Refusal } from '../../shared/refusal';
import { type Control, offerControl } from '../control/server';
import { homeFolder } from '../home';
import { Host, type HostOptions } from '../host';
import { webGpuFlags } from '../launch/chromium';
import { type Launch, LAUNCH_VARIABLE } from '../launch/windows';
import { SAMPLE_WORLD } from '../paths';
import { confinePages } from './confinement';
import { Desktop } from './desktop';
import { declarePageScheme, servePage } from './page-scheme';
import { openWindow } from './window';

function applyFlag(flag: string): void {
  const [name, value] = flag.slice(2).split('=');
  // A second `enable-features` would replace the first.
  const before = name === 'enable-features' ? app.commandLine.getSwitchValue(name) : '';
  if (value === undefined) app.commandLine.appendSwitch(name);
  else app.commandLine.appendSwitch(name, [before, value].filter(Boolean).join());
}

/** With no terminal to read a refusal on, the user gets it in a box, and then the sample. */
async function hostFor(world: string | undefined, options: HostOptions): Promise<Host> {
  try {
    return await Host.open(world ?? SAMPLE_WORLD, options);
  } catch (error) {
    if (world === undefined || !(error instanceof Refusal)) throw error;
    dialog.showErrorBox('Kiln could not open that world', error.message);
    return Host.open(SAMPLE_WORLD, options);
  }
}

/** The store, a recording and the journal are written as the host closes, so the end waits for that. */
function closeOnQuit(host: Host, control: Control): void {
  app.once('will-quit', (event) => {
    event.preventDefault();
    control.close();
    void host.close().finally(() => app.exit());
  });
}

async function start({ world, ...options }: Launch, desktop: Desktop): Promise<void> {
  const host = await hostFor(desktop.take() ?? world, { ...options, watch: true });
  closeOnQuit(host, await offerControl(host, console.warn));
  servePage();
  desktop.serve(host, openWindow(host));
}

/** Chromium's caches stay apart from Kiln's files, and the lock on a single instance is this folder's. */
function keepDataAtHome(): void {
  const folder = join(homeFolder(), 'shell');
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    app.setPath('userData', folder);
  } catch {
    // Electron's own folder will do.
  }
}

const launch = process.env[LAUNCH_VARIABLE];
keepDataAtHome();
const desktop = new Desktop();

// Each `kiln` command has its own flags and working folder, and so an editor of its own.
if (launch === undefined && desktop.handOver()) app.exit();
else {
  webGpuFlags().forEach(applyFlag);
  declarePageScheme();
  confinePages();
  app.on('window-all-closed', () => app.quit());

  // Not awaited: `ready` does not fire until this module has finished loading.
  app
    .whenReady()
    .then(() => start(JSON.parse(launch ?? '{}') as Launch, desktop))
    .catch((error: unknown) => {
      dialog.showErrorBox('Kiln could not start', messageOf(error));
      app.exit(1);
    });
}
