import { expect } from '@playwright/test';

import { BLOCKS, test } from './editor';

test('opens a world, bakes it, orbits, and answers in the console for the pixels it shows @alone', async ({
  editor,
}) => {
  expect(await editor.run('world.wait bakes 60')).toBe('settled');
  await expect(editor.page).toHaveTitle(/^blocks\.world\.json/);
  await editor.expectHue(-0.25, 0).toBe('red');
  await editor.expectHue(0.25, 0).toBe('blue');

  // Half a turn, to see the blocks from behind.
  await editor.drag('left', 600, 0);
  await editor.expectHue(-0.25, 0).toBe('blue');
  await editor.expectHue(0.25, 0).toBe('red');

  const [width, height] = await editor.canvas.evaluate((canvas) => [canvas.width, canvas.height]);
  const pixel = JSON.parse(
    await editor.run(
      `world.pixel ${Math.round(width / 2 + height / 4)} ${Math.floor(height / 2)} --json`,
    ),
  );
  expect(pixel.id).toBe(7);
  expect(pixel.depth).toBeCloseTo(5.2 * Math.hypot(1, Math.tan(Math.PI / 9) / 2), 1);

  await editor.run('world.debug-view normal');
  await expect
    .poll(async () => (await editor.colorAt(0.25, 0)).map((level) => Math.round(level / 127.5)))
    .toEqual([1, 1, 0]);
  await editor.page.getByRole('button', { name: 'Views and quality' }).click();
  await expect(editor.page.getByRole('menuitemcheckbox', { name: 'Normals' })).toBeChecked();
});

test('pans, zooms, frames all, and shows a grid @alone', async ({ editor }) => {
  const pose = async () => JSON.parse(await editor.run('view.camera --json'));
  await editor.page.keyboard.down('Shift');
  await editor.drag('left', 600, 0);
  await editor.page.keyboard.up('Shift');
  await editor.expectHue(0.25, 0).toBe('none');
  expect((await pose()).target[0]).toBeLessThan(-3);

  await editor.page.mouse.move(...(await editor.place(0, 0)));
  await editor.page.mouse.wheel(0, 500);
  await expect.poll(async () => (await pose()).position[2]).toBeCloseTo(12);

  await editor.canvas.click();
  await editor.page.keyboard.press('f');
  await editor.expectHue(0.25, 0).toBe('blue');

  // The Z axis runs down the middle of the ground, between the blocks.
  await editor.run('view.camera set [0, 9, 9] [0, 0, 0]');
  const blueNearAxis = async () =>
    Math.max((await editor.colorAt(-0.002, 0.2))[2], (await editor.colorAt(0.001, 0.2))[2]);
  await expect.poll(blueNearAxis).toBeGreaterThan(140);
  await editor.page.getByRole('button', { name: 'Grid' }).click();
  await expect.poll(blueNearAxis).toBeLessThan(120);
});

test('follows the file, and keeps the last good world over a broken save', async ({ editor }) => {
  const green = { ...BLOCKS, materials: { ...BLOCKS.materials, red: { color: '#20d020' } } };
  editor.save(green);
  await editor.expectHue(-0.25, -0.05).toBe('green');

  editor.save({ ...BLOCKS, '<b>cameras</b>': {} });
  const banner = editor.page.locator('.banner');
  await expect(banner).toContainText('unknown key "<b>cameras</b>"');
  await editor.expectHue(-0.25, -0.05).toBe('green');

  editor.save({ ...green, creations: { ...BLOCKS.creations, red: BLOCKS.creations.blue } });
  await expect(banner).toBeHidden();
  await editor.expectHue(-0.25, -0.05).toBe('blue');

  await editor.page.reload();
  await editor.expectHue(-0.25, -0.05).toBe('blue');

  // The page lends its GPU to the bakes, and the slice shows the field inside them.
  await editor.page.getByRole('button', { name: 'View options' }).click();
  await editor.page.getByLabel('Sampler').selectOption('gpu');
  await expect(editor.page.locator('.status-bar')).toContainText('Sampled on the GPU');
  await editor.page.keyboard.press('Escape');
  editor.save(BLOCKS);
  await editor.expectHue(-0.25, -0.05).toBe('red');
  await expect(editor.page.locator('.status-bar')).toContainText('Sampled on the GPU');
  await editor.page.getByRole('button', { name: 'Field slice' }).click();
  await expect(editor.page.getByLabel('Slice legend')).toContainText('Each band is');
  await editor.expectHue(-0.15, -0.05).toBe('blue');
});

test('shows the progress of a long bake, and cancels it', async ({ editor }) => {
  editor.save({
    ...BLOCKS,
    creations: { ...BLOCKS.creations, red: { ...BLOCKS.creations.blue, cell: 0.0012 } },
  });
  await expect
    .poll(() => editor.page.getByRole('progressbar').evaluate((bar) => bar.value))
    .toBeGreaterThan(0);
  await editor.page.getByRole('button', { name: 'Cancel' }).click();
  await expect(editor.page.getByRole('button', { name: 'Bake again' })).toBeVisible();
  await editor.expectHue(-0.25, -0.05).toBe('red');
});
