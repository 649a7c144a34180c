/** The editor under test, opened in Chromium or in Electron according to the project. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';

import { _electron, test as base, expect } from '@playwright/test';
import { decode } from 'fast-png';

import { LAUNCH_VARIABLE } from '../src/main/launch/windows';
import { KILN, pixelOf, scratchFolder } from '../test/support/kiln';
import { openLender } from './lender';

/** They take most of a software GPU's frame. */
const DEAR_FEATURES = ['shadows', 'indirect', 'ao', 'exposure', 'temporal', 'bloom'];

/** A red block at x = -1 and a blue one at x = 1, seen from the front. A test tagged `@lit` has every feature but bounced light. */
export const BLOCKS = {
  materials: { red: { color: '#d02020' }, blue: { color: '#2030d0' } },
  creations: {
    red: { cell: 0.1, shapes: [{ shape: 'box', size: [1.6, 1.6, 1.6], material: 'red' }] },
    blue: { cell: 0.1, shapes: [{ shape: 'box', size: [1.6, 1.6, 1.6], material: 'blue' }] },
  },
  placements: [
    { id: 7, creation: 'red', position: [-1, 0.8, 0] },
    { id: 8, creation: 'blue', position: [1, 0.8, 0] },
  ],
  cameras: { main: { position: [0, 0.8, 6], target: [0, 0.8, 0], fov: 40 } },
  render: Object.fromEntries(DEAR_FEATURES.map((name) => [name, { enabled: false }])),
};

/** Something else may have taken the port since it was last served on, and then any other does. */
async function serve(world, port) {
  const server = spawn(process.execPath, [KILN, 'serve', world, '--port', port]);
  const ended = once(server, 'exit');
  const [said] = await Promise.race([once(server.stdout, 'data'), ended.then(() => [])]);
  // It writes its store as it stops, into a folder that the test is about to remove.
  if (said) return { address: String(said).trim(), stop: () => server.kill() && ended };
  if (port === '0') throw new Error('kiln serve ended before it gave an address');
  return serve(world, '0');
}

/** A test tagged `@alone` gets what a user gets: a device of its own, and every pixel. */
async function inChromium({ browser, lender }, world, { project, tags }) {
  const { address, stop } = await serve(world, lender.port());
  const page = await (tags.includes('@alone')
    ? browser.newPage({ viewport: project.use.viewport })
    : lender.pageFor(address));
  return { page, start: () => page.goto(address), close: () => page.close().finally(stop) };
}

async function inElectron(world) {
  const app = await _electron.launch({
    args: ['.'],
    env: { ...process.env, [LAUNCH_VARIABLE]: JSON.stringify({ world }) },
  });
  const page = await app.firstWindow();
  await app.evaluate(({ BrowserWindow, dialog }) => {
    BrowserWindow.getAllWindows()[0].setContentSize(900, 600);
    // No test can press a native button, and most end with unsaved edits.
    dialog.showMessageBox = async (_window, { buttons = [] }) => ({
      response: buttons.indexOf("Don't Save"),
    });
  });
  return { page, start: async () => undefined, close: () => app.close() };
}

function editorOn(page) {
  const canvas = page.getByLabel('Viewport', { exact: true }).and(page.locator('canvas'));
  const log = page.getByRole('log');
  /** In heights of the viewport, from its centre. */
  const place = async (x, y) => {
    const box = await canvas.boundingBox();
    return [box.x + box.width / 2 + x * box.height, box.y + box.height / 2 + y * box.height];
  };
  const colorAt = async (x, y) => {
    const [left, top] = await place(x, y);
    return pixelOf(
      decode(
        await page.screenshot({ clip: { x: left, y: top, width: 1, height: 1 }, scale: 'css' }),
      ),
      0,
      0,
    );
  };
  const type = async (text, how = 'type') => {
    await page.locator('.console .monaco-editor').click();
    await page.keyboard[how](text);
  };
  const run = async (command, how) => {
    await type(command, how);
    // Only now is the console sure to be in sight, and its log to be found.
    const entries = await log.locator('.command').count();
    await page.keyboard.press('Enter');
    await expect(log.locator('.command')).toHaveCount(entries + 1);
    await expect(log).toHaveAttribute('aria-busy', 'false');
    return log.locator('pre').last().innerText();
  };
  return {
    page,
    canvas,
    log,
    place,
    colorAt,
    type,
    /** Waits for the window's own pixels to have a hue. */
    expectHue: (x, y) =>
      expect.poll(async () => {
        const [red, green, blue] = await colorAt(x, y);
        const hues = Object.entries({ red, green, blue }).sort((a, b) => b[1] - a[1]);
        return hues[0][1] > hues[1][1] + 50 ? hues[0][0] : 'none';
      }),
    run: (command) => run(command),
    /** As `run`, with no key for each letter. That is far quicker, and lets go of no key that is held. */
    paste: (command) => run(command, 'insertText'),
    async drag(button, right, down) {
      const [x, y] = await place(0, 0.3);
      await page.mouse.move(x - right / 2, y - down);
      await page.mouse.down({ button });
      await page.mouse.move(x + right / 2, y, { steps: 4 });
      await page.mouse.up({ button });
    },
  };
}

export const test = base.extend({
  chromiumWindow: [
    async ({ playwright }, use, { project }) => {
      if (project.name === 'electron') return use(undefined);
      const browser = await playwright.chromium.launch(project.use.launchOptions);
      // A frame on a software GPU costs by the pixel. The layout stays the same.
      const context = await browser.newContext({
        viewport: project.use.viewport,
        deviceScaleFactor: 0.5,
      });
      await use({ browser, lender: await openLender(context) });
      await browser.close();
    },
    { scope: 'worker' },
  ],
  async editor({ chromiumWindow }, use, { project, tags }) {
    const scratch = scratchFolder();
    const save = (world) => scratch.write('blocks.world.json', world);
    const world = save(
      tags.includes('@lit') ? { ...BLOCKS, render: { indirect: BLOCKS.render.indirect } } : BLOCKS,
    );
    // The editor remembers its layout there, and no test may find another's.
    process.env.KILN_HOME = scratch.path('.home');
    const { page, start, close } = await (project.name === 'electron'
      ? inElectron(world)
      : inChromium(chromiumWindow, world, { project, tags }));
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    try {
      await start();
      await expect(page.locator('.status-bar').getByRole('status')).toHaveText('Baked');
      await use({ ...editorOn(page), scratch, save });
      expect(faults).toEqual([]);
    } finally {
      await close();
      scratch.remove();
    }
  },
});
