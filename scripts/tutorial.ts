/** `npm run tutorial`: follows docs/tutorial.md in the editor, and takes its pictures. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFile, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { chromium } from '@playwright/test';

import { launchOptions } from './browser';
import { Hands } from './tutorial/hands';
import { changeOne, placeThree, sculptMug } from './tutorial/mug';

/** In milliseconds. A picture is taken once it has not changed for this long. */
const STILL = 2500;

const home = await mkdtemp(join(tmpdir(), 'kiln-tutorial-'));
const world = join(home, 'mug.world.json');
await copyFile('resources/templates/prop.world.json', world);
const env = { ...process.env, KILN_HOME: home };
const server = spawn(process.execPath, ['out/main/kiln.js', 'serve', world], { env });
const [address] = (await once(server.stdout, 'data')) as [Buffer];
const browser = await chromium.launch(launchOptions());
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 740 } });
  page.setDefaultTimeout(120_000);
  const hands = new Hands(page);

  const picture = async (name: string, subject = hands.canvas): Promise<void> => {
    await hands.baked();
    const options = { path: `docs/images/tutorial-${name}.jpg`, quality: 82 };
    for (let last: Buffer | undefined; ; await page.waitForTimeout(STILL)) {
      const next = await subject.screenshot(options);
      if (last?.equals(next)) return;
      last = next;
    }
  };

  await page.goto(address.toString().trim());
  await hands.baked();
  await sculptMug(hands, picture);
  await placeThree(hands);
  await changeOne(hands);
  await hands.press('Escape');
  await hands.point([0, -0.3]);
  await picture('three', page.locator('#root'));
} finally {
  await browser.close();
  server.kill();
  await once(server, 'exit');
  await rm(home, { recursive: true });
}
