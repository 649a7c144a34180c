import { existsSync } from 'node:fs';

import { chromium } from '@playwright/test';
import which from 'which';

import { findChromium, SOFTWARE_GPU_FLAGS } from '../src/main/launch/chromium';
import { inForeground } from './shell';

function testBrowser(): string | undefined {
  return findChromium() ?? [chromium.executablePath()].find(existsSync);
}

/** On SwiftShader, so that every machine tests the same pixels. */
export function launchOptions(): { executablePath: string | undefined; args: string[] } {
  const quiet = ['--disable-background-networking', '--disable-component-update'];
  return { executablePath: testBrowser(), args: [...SOFTWARE_GPU_FLAGS, ...quiet] };
}

/** Installs Chromium if there is none: as root from the system's packages, or else for this user. */
export async function ensureChromium(): Promise<boolean> {
  const withApt = process.getuid?.() === 0 && which.sync('apt-get', { nothrow: true });
  const installers = [
    ...(withApt
      ? ['apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium']
      : []),
    'playwright install --no-shell chromium',
  ];
  for (const installer of installers) {
    if (testBrowser()) break;
    console.log(`The tests need Chromium, and none was found. Installing it with: ${installer}`);
    await inForeground(installer);
  }
  if (!testBrowser())
    console.error('Chromium could not be installed. Install it, or name it in KILN_CHROMIUM.');
  return testBrowser() !== undefined;
}
