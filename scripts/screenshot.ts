/** `npm run screenshot`: takes the README's picture of the editor on the sample world. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';

import { chromium } from '@playwright/test';

import { launchOptions } from './browser';

const THUMBNAILS_IN_SIGHT = 12;

const server = spawn(process.execPath, [
  'out/main/kiln.js',
  'serve',
  'resources/worlds/pottery-yard.world.json',
]);
const browser = await chromium.launch(launchOptions());
try {
  const [address] = (await once(server.stdout, 'data')) as [Buffer];
  const page = await browser.newPage({ viewport: { width: 1600, height: 1040 } });
  page.setDefaultTimeout(300_000);
  await page.goto(address.toString().trim());
  await page.locator('.console .monaco-editor').click();
  for (const command of ['world.wait bakes', 'world.select 24', 'view.camera']) {
    await page.keyboard.insertText(command);
    await page.keyboard.press('Enter');
    await page.locator('[aria-busy=false] .answer:last-child').waitFor();
  }
  await page
    .locator('.library canvas')
    .nth(THUMBNAILS_IN_SIGHT - 1)
    .waitFor();
  await page.screenshot({ path: 'docs/images/editor.png' });
} finally {
  await browser.close();
  server.kill();
}
