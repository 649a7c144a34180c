import { expect } from '@playwright/test';
import { build } from 'vite';

import { Hands } from '../scripts/tutorial/hands';
import { asArgument } from '../src/shared/protocol/console-text';
import { BUSY_COURSE, COURSE, wander } from '../test/support/course';
import { seeded } from '../test/support/editing';
import { BLOCKS, test } from './editor';

/** Plainly and with few samples, since a software GPU must draw all the time. */
async function open(editor, world) {
  const path = asArgument(
    editor.scratch.write('course.world.json', { ...world, render: BLOCKS.render }),
  );
  await editor.paste(
    `world.quality low; world.render-scale 0.25; world.open ${path}; world.wait bakes`,
  );
}

test('a player walks up stairs, is stopped by a wall, carves a door and walks through', async ({
  editor,
}) => {
  const { page, canvas } = editor;
  const hands = new Hands(page);
  const ask = async (command) => JSON.parse(await editor.paste(`${command} --json`));
  const feet = async () => (await ask('world.bodies')).characters[0].position;
  /** The key stays down while the console has the focus. */
  const walk = async (wait) => {
    await canvas.focus();
    await page.keyboard.down('w');
    await editor.paste(wait);
    await page.keyboard.up('w');
  };
  await open(editor, COURSE);
  const camera = await ask('view.camera');

  await hands.press('F5');
  const hints = page.getByLabel('Keys of play');
  await expect(hints).toContainText('free the mouse');
  await hands.press('v', 'f');
  await expect(hints).toContainText('mouse look');
  await hands.press('f');
  await expect(hints).toContainText('free the mouse');
  await hands.press('`');
  await expect(hints).toContainText('mouse look');
  await walk('world.wait 200');
  const stopped = await feet();
  expect(stopped[1]).toBeCloseTo(1, 1);
  expect(stopped[2]).toBeCloseTo(-4.7, 1);

  await canvas.focus();
  await hands.press('2');
  await hands.drag([[0, 0]], () => hands.enter('3.2'));
  await expect(page.getByRole('navigation', { name: 'Sculpting' })).toContainText('wall');
  // No wall ends this walk, so a running clock would take it off the terrace on a slow machine.
  await hands.press('F6');
  await expect(page.getByLabel('Resume (F6)')).toBeVisible();
  await walk('world.rate step 60');
  const through = await feet();
  expect(through[1]).toBeCloseTo(1, 1);
  expect(through[2]).toBeLessThan(-6);

  await page.evaluate(() => {
    const pad = (index, axes, pressed) => ({
      index,
      axes,
      mapping: 'standard',
      buttons: [{ pressed }],
    });
    navigator.getGamepads = () => [pad(0, [0, 0.3], false), pad(1, [1, 0], true)];
  });
  const players = page.getByLabel('Players');
  await expect(players).toHaveValue('2');
  await editor.paste('world.rate step 20');
  expect((await ask('world.bodies')).characters[1].velocity[0]).toBeGreaterThan(1);
  await canvas.focus();
  await hands.press('f', 'b');
  const [dot, whole] = [await page.locator('.crosshair').boundingBox(), await canvas.boundingBox()];
  expect(Math.abs(dot.x + dot.width / 2 - whole.x - whole.width / 4)).toBeLessThan(1);
  await hands.press('q', 'f');
  await players.selectOption('1');
  await expect(players).toHaveValue('1');

  await hands.press('F5');
  await expect(hints).toHaveCount(0);
  expect(await ask('view.camera')).toEqual(camera);
  expect(await ask('world.get 3 position')).toEqual([3, 2, 1]);
  expect(await editor.paste('world.history')).toBe('1. Carve box');
});

test('10,000 ticks give one hash in Node and in Chromium, drawn or not', async ({ editor }) => {
  const { scratch, page } = editor;
  scratch.write('busy.world.json', BUSY_COURSE);
  scratch.write(
    'script',
    `world.record start a.replay.json\n${wander(10_000, seeded(7))}\nworld.hash`,
  );
  const { stdout } = scratch.kiln(['run', 'busy.world.json', '--script', 'script', '--json']);
  const { tick, hash } = JSON.parse(stdout).at(-1);
  expect(tick).toBe(10_000);

  const lib = { entry: 'e2e/replayer.ts', name: 'kiln', formats: ['iife'] };
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    build: { lib, write: false, minify: false },
  });
  const blank = await page.context().newPage();
  await blank.addScriptTag({ content: output[0].code });
  const text = String(scratch.read('a.replay.json'));
  expect(
    await blank.evaluate((all) => globalThis.kiln.replay(all, [1, 0, 700, 13, 2]), text),
  ).toEqual({ tick, hash });
  await blank.close();

  await open(editor, BUSY_COURSE);
  const file = asArgument(scratch.path('a.replay.json'));
  expect(await editor.paste(`world.rate 100000; world.replay ${file}`)).toContain(
    `all the same: ${hash}`,
  );
});
