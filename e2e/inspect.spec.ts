import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { expect } from '@playwright/test';

import { test } from './editor';

const showPanel = (page, name) => page.getByRole('tab', { name }).click();
const fact = (page, name) =>
  page.locator('.inspect dl div', { has: page.getByText(name, { exact: true }) }).locator('dd');

test('picks an object, shows its record, and moves, removes, compacts and hides with the cost of each', async ({
  editor,
}) => {
  const { page } = editor;
  await editor.expectHue(-0.25, -0.1).toBe('red');
  await showPanel(page, 'Record');
  await page.mouse.click(...(await editor.place(-0.25, -0.1)));
  await expect(fact(page, 'Id')).toHaveText('7');
  await expect(fact(page, 'Normal')).toHaveText('0, 0, 1');
  await expect(page.locator('.words code').first()).toHaveText('00000007');

  await page.getByLabel('Step along X').fill('-3');
  await page.locator('.inspect').getByRole('button', { name: 'Move', exact: true }).click();
  await expect(fact(page, 'Last upload')).toHaveText('144 bytes in 2 writes');
  await editor.expectHue(-0.25, -0.1).not.toBe('red');

  await page.locator('.inspect').getByRole('button', { name: 'Remove' }).click();
  await expect(fact(page, 'Last upload')).toHaveText('20 bytes in 2 writes');
  await expect(fact(page, 'Holes')).toHaveText('1');
  await page.getByRole('button', { name: 'Compact' }).click();
  await expect(fact(page, 'Last upload')).toHaveText('272 bytes in 2 writes');

  await editor.expectHue(0.25, 0.1).toBe('blue');
  await page.locator('.inspect').getByRole('checkbox', { name: 'blue' }).uncheck();
  await editor.expectHue(0.25, 0.1).toBe('none');
});

test('a shader that is saved changes the pixels, and a broken one keeps them and shows its error', async ({
  editor,
}) => {
  const { page } = editor;
  const { folder } = JSON.parse(await editor.paste('world.shaders.status --json'));
  const source = readFileSync('shaders/display/tone.wgsl', 'utf8');
  mkdirSync(join(folder, 'display'), { recursive: true });
  const save = (exposed) =>
    writeFileSync(join(folder, 'display/tone.wgsl'), source.replace('nits * exposure()', exposed));
  await editor.expectHue(-0.25, 0).toBe('red');
  save('nits.grb * exposure()');
  await editor.expectHue(-0.25, 0).toBe('green');

  save('nits.grbq * exposure()');
  const line = source.slice(0, source.indexOf('nits * exposure')).split('\n').length;
  await expect(page.locator('.banner')).toContainText(`display/tone.wgsl:${line}:`);
  await editor.paste('view.camera pan 0 0.05');
  await editor.expectHue(-0.25, 0).toBe('green');

  await showPanel(page, 'Shaders');
  await page.locator('.shaders .fault').click();
  await expect(page.locator('.shaders .squiggly-error')).toBeVisible();
  await page.locator('.shaders .source').click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(
    'fn displayed(nits: vec3f, pixel: vec2u) -> vec3f { return vec3f(0.0, 0.0, 1.0); }',
  );
  await page.keyboard.press('ControlOrMeta+s');
  await editor.expectHue(-0.25, 0).toBe('blue');
  await expect(page.locator('.banner')).toBeHidden();
  await page.getByRole('button', { name: 'Revert' }).click();
  await editor.expectHue(-0.25, 0).toBe('red');
});

test("rests when still, shows a pass's texture, and outlives its device @lit", async ({
  editor,
}) => {
  const { page } = editor;
  const drawn = async () => JSON.parse(await editor.paste('host.frames --json')).drawn;
  await editor.paste('world.wait bakes');
  await expect.poll(async () => (await drawn()) - (await drawn())).toBe(0);
  await editor.paste('world.cadence off');
  const before = await drawn();
  await expect.poll(drawn).toBeGreaterThan(before + 5);

  expect(await editor.paste('world.cadence on; view.lose-device')).toBe('rebuilt');
  await editor.paste('view.camera orbit 180');
  await editor.expectHue(-0.25, 0).toBe('blue');

  await showPanel(page, 'Passes');
  await page.getByRole('button', { name: 'Geometry' }).click();
  await expect(page.getByRole('row', { name: /^view\/early\/placements/ })).toContainText(
    'placements.drawn',
  );
  await page.getByRole('button', { name: 'Show depth after view/late/raster' }).click();
  await editor.expectHue(-0.25, 0).toBe('none');
  await page.getByRole('button', { name: /^Showing depth/ }).click();
  await editor.expectHue(-0.25, 0).toBe('blue');
});
