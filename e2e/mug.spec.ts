import { existsSync, readFileSync } from 'node:fs';

import { expect } from '@playwright/test';
import { decode } from 'fast-png';
import { parse } from 'jsonc-parser';

import { Hands } from '../scripts/tutorial/hands';
import { changeOne, placeThree, sculptMug } from '../scripts/tutorial/mug';
import { pixelOf, readStl } from '../test/support/kiln';
import { measure } from '../test/support/measure';
import { test } from './editor';

/** Delete, body, rounding, handle, turn, blend, hollow, depth, wave, two copies and the dab. */
const STEPS = 12;

/** For the left, middle and right third of the row of mugs: whether the window shows this paint there. */
async function thirdsWith(hands, channel) {
  const [[x, y], [right, bottom]] = [
    await hands.pixelOf([-0.55, -0.1]),
    await hands.pixelOf([0.55, 0.16]),
  ];
  const clip = { x, y, width: right - x, height: bottom - y };
  const picture = decode(await hands.page.screenshot({ clip, scale: 'css' }));
  const counts = [0, 0, 0];
  for (let i = 0; i < picture.width * picture.height; i++) {
    const color = pixelOf(picture, i % picture.width, i / picture.width);
    const others = color.filter((_, each) => each !== channel);
    if (color[channel] > 80 && color[channel] > 1.75 * Math.max(...others))
      counts[Math.floor((3 * (i % picture.width)) / picture.width)]++;
  }
  return counts.map((count) => count > 40);
}

test('a mug is sculpted, copied, changed, undone, redone, saved, reopened and exported', async ({
  editor,
}, { project }) => {
  test.skip(project.name === 'electron', 'Its menus and dialogs are native.');
  test.slow();
  const { page, scratch } = editor;
  const hands = new Hands(page);
  const statusBar = page.locator('.status-bar');
  // The template's bounced light would keep a software GPU busy after every stroke.
  await editor.paste('world.indirect off');
  const answerWith = async (name) => {
    await page.getByLabel('File name').fill(scratch.path(name));
    await page.locator('.file-dialog .primary').click();
    await expect(page.locator('.file-dialog')).toBeHidden();
  };
  const startProp = async () => {
    await page.getByRole('button', { name: 'File' }).click();
    await page.getByRole('menuitem', { name: 'New', exact: true }).click();
    await page.getByRole('menuitem', { name: 'Prop' }).click();
    await expect(page.getByRole('option', { name: 'prop' })).toBeVisible();
    await hands.baked();
  };
  const saved = async () => {
    await expect(statusBar).toContainText('Unsaved edits');
    await hands.press('Control+s');
    await expect(statusBar).not.toContainText('Unsaved edits');
    return String(scratch.read('mug.world.json'));
  };

  await page.setViewportSize({ width: 1100, height: 680 });
  await page.getByRole('tab', { name: 'Library' }).click();
  await startProp();
  await sculptMug(hands, async () => undefined);
  await placeThree(hands);
  // The grid has a red axis and a blue one.
  await hands.press('Escape', 'Shift+G');
  await expect(statusBar).toContainText('3 placements');
  await expect.poll(() => thirdsWith(hands, 2)).toEqual([true, true, true]);
  await expect.poll(() => thirdsWith(hands, 0)).toEqual([false, false, false]);
  await changeOne(hands);
  await hands.press('Escape');
  await expect.poll(() => thirdsWith(hands, 0)).toEqual([true, true, true]);

  await hands.press('Control+s');
  await answerWith('mug.world.json');
  await expect(page).toHaveTitle(/^mug\.world\.json/);
  const finished = String(scratch.read('mug.world.json'));
  await hands.press(...Array(STEPS).fill('Control+z'));
  await expect(page.getByRole('option', { name: 'cylinder' })).toBeHidden();
  expect(await saved()).toBe(readFileSync('resources/templates/prop.world.json', 'utf8'));
  await hands.press(...Array(STEPS).fill('Control+Shift+z'));
  expect(parse(await saved())).toEqual(parse(finished));

  await startProp();
  await expect(page.getByRole('option', { name: 'cylinder' })).toBeHidden();
  await hands.press('Control+o');
  await answerWith('mug.world.json');
  await expect(statusBar).toContainText('3 placements');
  await hands.baked();

  await hands.press('Control+e');
  await page.getByRole('button', { name: 'STL' }).click();
  await page.getByLabel('Contents').selectOption('cylinder');
  await page.getByRole('button', { name: 'Export…' }).click();
  await answerWith('mug.stl');
  await expect.poll(() => existsSync(scratch.path('mug.stl'))).toBe(true);
  const mesh = measure(readStl(scratch.read('mug.stl')));
  expect(mesh).toMatchObject({ faults: [], shells: 1, genus: 1 });
  // In millimetres: 100 tall, and a third as much clay as the solid cylinder has.
  expect(mesh.max[2] - mesh.min[2]).toBeCloseTo(100, 0);
  expect(mesh.volume / (Math.PI * 50 ** 2 * 100)).toBeCloseTo(1 / 3, 1);
});
