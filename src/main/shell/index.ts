/** Electron's main process: a window around the same host and page that `kiln serve` joins. */
import { app, dialog } from 'electron';

import { messageOf } from '../../shared/refusal';
import { Host } from '../host';
import { webGpuFlags } from '../launch/chromium';
import { type Launch, LAUNCH_VARIABLE } from '../launch/windows';
import { SAMPLE_WORLD } from '../paths';
import { declarePageScheme, servePage } from './page-scheme';
import { openWindow } from './window';

function applyFlag(flag: string): void {
  const [name, value] = flag.slice(2).split('=');
  // A second `enable-features` would replace the first.
  const before = name === 'enable-features' ? app.commandLine.getSwitchValue(name) : '';
  if (value === undefined) app.commandLine.appendSwitch(name);
  else app.commandLine.appendSwitch(name, [before, value].filter(Boolean).join());
}

async function start(): Promise<void> {
  const { world = SAMPLE_WORLD, ...options } = JSON.parse(
    process.env[LAUNCH_VARIABLE] ?? '{}',
  ) as Launch;
  const host = await Host.open(world, { ...options, watch: true });
  servePage();
  await openWindow(host);
}

webGpuFlags().forEach(applyFlag);
declarePageScheme();
app.on('window-all-closed', () => app.quit());

// Not awaited: `ready` does not fire until this module has finished loading.
app
  .whenReady()
  .then(start)
  .catch((error: unknown) => {
    dialog.showErrorBox('Kiln could not start', messageOf(error));
    app.exit(1);
  });
