import { chmodSync, mkdirSync } from 'node:fs';

import { expect } from '@playwright/test';

import { servedHost } from '../test/support/editing';
import { BLOCKS, test } from './editor';

const FILE = 'blocks.world.json';
const placements = ({ scratch }, name = FILE) => JSON.parse(String(scratch.read(name))).placements;
const unsavedMark = ({ page }) => page.getByRole('button', { name: 'Unsaved edits' });
const press = (within, name) => within.getByRole('button', { name, exact: true }).click();

async function choose({ page }, menu, item) {
  await press(page, menu);
  await page.getByRole('menuitem', { name: item }).click();
}

test.beforeEach(({ browserName }, { project }) => {
  test.skip(project.name !== browserName, "Electron's menus and dialogs are native.");
});

test('undo, redo and save work by keys and menu, and leave a text field its own undo', async ({
  editor,
}) => {
  const { page } = editor;
  await editor.run('world.remove 7');
  await expect(unsavedMark(editor)).toBeVisible();
  await expect(page).toHaveTitle(`• ${FILE} – Kiln`);

  await editor.type('7');
  await page.keyboard.press('ControlOrMeta+Z');
  expect(await editor.run('world.history')).toBe('1. Remove placement 7');

  await page.locator('.status-bar').click();
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(unsavedMark(editor)).toBeHidden();
  await editor.expectHue(-0.25, 0).toBe('red');
  await page.keyboard.press('ControlOrMeta+Shift+Z');
  await expect(unsavedMark(editor)).toBeVisible();
  await page.keyboard.press('ControlOrMeta+S');
  await expect(unsavedMark(editor)).toBeHidden();
  expect(placements(editor)).toEqual([BLOCKS.placements[1]]);

  await press(page, 'Edit');
  await expect(page.getByRole('menuitem', { name: 'Redo' })).toBeDisabled();
  await page.getByRole('menuitem', { name: 'Undo Remove placement 7' }).click();
  await expect(unsavedMark(editor)).toBeVisible();

  const leaving = page.waitForEvent('dialog');
  await page.evaluate(() => void setTimeout(() => location.reload()));
  expect((await leaving).type()).toBe('beforeunload');
  await (await leaving).accept();
  await page.waitForEvent('load');
  await expect(unsavedMark(editor)).toBeVisible();
});

test('a conflict and a failed save each give a choice', async ({ editor }) => {
  const { page, scratch } = editor;
  await editor.paste('world.remove 7');
  editor.save({ ...BLOCKS, placements: [] });
  const conflict = page.getByRole('alert', { name: 'Another program changed' });
  await expect(conflict).toBeVisible();

  chmodSync(scratch.path(FILE), 0o444);
  await press(conflict, 'Overwrite It');
  await expect(page.getByRole('alertdialog')).toContainText('read-only');
  await press(page.getByRole('alertdialog'), 'Save As…');

  mkdirSync(scratch.path('elsewhere'));
  const name = page.getByLabel('File name');
  await name.fill(scratch.path('elsewhere'));
  await name.press('Enter');
  await expect(page.getByRole('dialog')).toContainText(scratch.path('elsewhere/'));
  await expect(name).toHaveValue(FILE);
  await name.fill('mine');
  await name.press('Enter');
  await expect(conflict).toBeHidden();
  expect(placements(editor, 'elsewhere/mine.world.json')).toEqual([BLOCKS.placements[1]]);
  expect(placements(editor)).toEqual([]);
});

test('opening asks about unsaved edits, and offers work that was left', async ({ editor }) => {
  const { page, scratch } = editor;
  const other = scratch.write('other.world.json', BLOCKS);
  const crashing = await servedHost(other);
  await crashing.remote.run('world.remove 7 8');
  await crashing.kill();

  await editor.paste('world.remove 7');
  await choose(editor, 'File', 'Reload');
  await expect(page.getByRole('alertdialog', { name: 'Reload' })).toBeVisible();
  await page.keyboard.press('Escape');
  await choose(editor, 'File', 'Open');
  await page.getByRole('button', { name: 'other.world.json' }).dblclick();
  await expect(page.getByRole('alertdialog', { name: 'Save your edits' })).toBeVisible();
  await press(page.getByRole('alertdialog'), 'Save');
  await expect(page).toHaveTitle('other.world.json – Kiln');
  expect(placements(editor)).toEqual([BLOCKS.placements[1]]);

  await press(page.getByRole('alert', { name: 'unsaved work' }), 'Recover');
  await expect(page.locator('.status-bar')).toContainText('0 placements');
  await expect(unsavedMark(editor)).toBeVisible();
});

test('a level that was never saved is pointed to, and comes back with its own camera', async ({
  editor,
}) => {
  const { page, scratch } = editor;
  const crashing = await servedHost(scratch.write('other.world.json', BLOCKS));
  await crashing.remote.run('world.new level; world.remove 2');
  await crashing.kill();

  await page.reload();
  await expect(page.locator('.toast')).toContainText('An untitled world was left unsaved');
  // The template's bounced light would keep a software GPU busy to the end.
  await editor.paste('world.indirect off');
  await choose(editor, 'File', 'Start Screen');
  await page.getByRole('button', { name: 'Recover the untitled world' }).click();
  await expect(unsavedMark(editor)).toBeVisible();
  expect(await editor.paste('view.camera')).toContain('[12, 8, 18]');

  await page.keyboard.press('Alt+B');
  await page.getByRole('listbox').getByRole('option', { name: 'arch', exact: true }).dblclick();
  await expect(page.locator('.status-bar')).toContainText('2 placements');
  await page.getByRole('tab', { name: 'Console' }).click();
  await expect(editor.log).toBeVisible();
  expect(JSON.parse(await editor.paste('world.get /placements/1/position'))[1]).toBe(0);
});
