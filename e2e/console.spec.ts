import { NodeIO } from '@gltf-transform/core';
import { expect } from '@playwright/test';
import { decode, encode } from 'fast-png';

import { spotsOf } from '../test/support/glb-surface';
import { oneCreation, readStl } from '../test/support/kiln';
import { measure } from '../test/support/measure';
import { BLOCKS, test } from './editor';

test('the console completes, remembers, helps and refuses; an audit leads to its findings', async ({
  editor,
}) => {
  const { keyboard } = editor.page;
  const suggestion = (text) =>
    editor.page.locator('.suggest-widget .monaco-list-row.focused', { hasText: text });
  await editor.type('world.deb');
  await expect(suggestion('world.debug-view')).toBeVisible();
  await keyboard.press('Tab');
  await keyboard.type(' mat');
  await expect(suggestion('material-id')).toBeVisible();
  await keyboard.press('Tab');
  await keyboard.press('Enter');
  await expect(editor.log).toContainText('debug view: material-id');

  expect(await editor.run('help')).toContain('world.wait bakes|gi|ready|TICKS [SECONDS]');
  expect(await editor.run('world.pixle 1 1')).toContain('Did you mean "world.pixel"?');
  for (let i = 0; i < 3; i++) await keyboard.press('ArrowUp');
  await expect(editor.page.locator('.console .view-line')).toHaveText(
    'world.debug-view material-id',
  );
  await keyboard.press('ControlOrMeta+A');
  await keyboard.press('Delete');

  const { page } = editor;
  const block = { shape: 'box', size: [1, 1, 1] };
  editor.save(
    oneCreation(0.1, block, { ...block, size: [0.5, 0.5, 0.5], position: [3, 0, 0], name: 'chip' }),
  );
  await expect(page.getByRole('treeitem', { name: 'solid' }).first()).toBeVisible();
  await page.getByRole('button', { name: 'File' }).click();
  await page.getByRole('menuitem', { name: 'Audit Meshes' }).click();
  await page.getByLabel('For printing').check();
  await page.getByRole('button', { name: 'Audit the World' }).click();
  await page.getByRole('button', { name: /A loose island of 0.125 m³/ }).click();
  await page.getByRole('button', { name: 'Select box "chip"' }).click();
  await expect(page.getByRole('treeitem', { name: 'chip' })).toHaveAttribute(
    'aria-selected',
    'true',
  );
  await page.getByRole('tab', { name: 'Console' }).click();
  await keyboard.press('Escape');
  await expect
    .poll(async () => await editor.run('view.camera'))
    .toMatch(/"target": \[(2\.[7-9]|3)/);
});

test("a screenshot is the view's picture @lit", async ({ editor }) => {
  await editor.run(`world.screenshot '${editor.scratch.path('shot.png')}'`);
  const { width, height, data } = decode(editor.scratch.read('shot.png'));
  expect(width).toBe(await editor.canvas.evaluate((canvas) => canvas.width));
  const at = 4 * (width * Math.floor(height / 2) + Math.round(width / 2 - height / 4));
  (await editor.colorAt(-0.25, 0)).forEach((level, i) =>
    expect(Math.abs(data[at + i] - level)).toBeLessThan(3),
  );
});

test('the File menu opens a world and exports it', async ({ editor }, { project }) => {
  test.skip(project.name === 'electron', 'Its menus and dialogs are native.');
  const { page, scratch } = editor;
  const choose = async (item) => {
    await page.getByRole('button', { name: 'File' }).click();
    await page.getByRole('menuitem', { name: item }).click();
  };
  scratch.write('a "cube"; help.world.json', oneCreation(0.25, { shape: 'box', size: [1, 1, 1] }));
  await choose('Open');
  await page.getByRole('button', { name: 'a "cube"' }).dblclick();
  await expect(page.getByRole('treeitem', { name: 'solid' }).first()).toBeVisible();

  await choose('Export STL');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(editor.log).toContainText('12 triangles');
  expect(measure(readStl(scratch.read('a "cube"; help.stl')))).toMatchObject({
    faults: [],
    volume: expect.closeTo(1e9, 0),
  });
});

test("an export bakes a material's textures on the window's GPU", async ({ editor }) => {
  const { paste, scratch } = editor;
  scratch.write(
    'red.png',
    encode({ width: 1, height: 1, channels: 3, data: Uint8Array.of(255, 0, 0) }),
  );
  scratch.write(
    'ramp.wgsl',
    `fn material(spot: Spot, given: Look) -> Look {
      var look = given;
      look.color.g = 0.5 + 0.5 * spot.position.y;
      return look;
    }`,
  );
  const red = { texture: { color: 'red.png' }, shader: { file: 'ramp.wgsl' } };
  editor.save({ ...BLOCKS, materials: { ...BLOCKS.materials, red } });
  expect(
    await paste(`world.reload; world.export '${scratch.path('a.glb')}' {"texelDensity": 32}`),
  ).toContain('textures');
  const root = (await new NodeIO().readBinary(new Uint8Array(scratch.read('a.glb')))).getRoot();
  const spots = spotsOf(root.listNodes()[0]);
  expect(spots).toHaveLength(24);
  for (const { color, position } of spots)
    expect(color).toEqual([1, 0.1 + 0.5 * position[1], 0].map((part) => expect.closeTo(part, 1)));
});
