import { defineConfig } from '@playwright/test';

import { launchOptions } from './scripts/browser';
import { installedElectron } from './src/main/launch/electron-binary';

export default defineConfig({
  testDir: 'e2e',
  globalSetup: './test/support/scratch-home.ts',
  // A software GPU takes every core.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  reporter: 'list',
  projects: [
    {
      name: 'chromium',
      use: { launchOptions: launchOptions(), viewport: { width: 900, height: 600 } },
    },
    ...(installedElectron() ? [{ name: 'electron' }] : []),
  ],
});
