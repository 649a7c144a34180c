/**
 * `npm run dev [WORLD]`: builds and opens the editor, and does so again after each change to the
 * source. In a browser the host comes back at the same address, and the page reloads by itself.
 */
import { type ChildProcess, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';

import { watch } from 'chokidar';

import { findChromium } from '../src/main/launch/chromium';
import { installedElectron } from '../src/main/launch/electron-binary';
import { chromiumWindow, hasDisplay } from '../src/main/launch/windows';
import { succeeds } from './shell';

const inElectron = hasDisplay() && installedElectron() !== undefined;
const env = { ...process.env, KILN_DEV_SECRET: randomBytes(24).toString('hex') };
const quitting = new AbortController();
let host: ChildProcess | undefined;
let address: URL | undefined;

function show(url: string): void {
  address = new URL(url);
  console.log(url);
  const browser = hasDisplay() ? findChromium() : undefined;
  if (browser) void chromiumWindow(browser, url, quitting.signal).finally(() => quitting.abort());
}

async function restart(): Promise<void> {
  if (!succeeds('tsx scripts/generate/index.ts && electron-vite build --logLevel warn')) {
    return console.log('The build failed. Waiting for a change.');
  }
  if (host?.kill()) await once(host, 'exit');
  const mode = inElectron ? [] : ['serve', '--port', address?.port ?? '0'];
  const args = ['out/main/kiln.js', ...mode, ...process.argv.slice(2)];
  host = spawn(process.execPath, args, {
    env,
    signal: quitting.signal,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  host.on('error', () => undefined);
  createInterface(host.stdout!).once('line', (url) =>
    address ? console.log('Reloaded.') : show(url),
  );
}

let changed = true;
const watcher = watch(['src', 'electron.vite.config.ts'], {
  ignoreInitial: true,
  ignored: /generated/,
});
watcher.on('all', () => (changed = true));
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => quitting.abort());

while (!quitting.signal.aborted) {
  if (changed) {
    changed = false;
    await restart();
  }
  await delay(200);
}
await watcher.close();
