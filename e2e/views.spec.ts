import { readFileSync, writeFileSync } from 'node:fs';

import { expect } from '@playwright/test';

import { Hands } from '../scripts/tutorial/hands';
import { BLOCKS, test } from './editor';

const face = (x, keys) => ({
  size: [1.5, 1.5],
  position: [x, 0.8, 0.82],
  luminance: 15_000,
  lights: false,
  ...keys,
});

/** Green at rest, red under the pointer, and blue while that is pressed. */
const INK = `@pass fn main(pixel: Pixel) -> vec4f {
  let over = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 0.0, 1.0), pixel.isPressed);
  return vec4f(select(vec3f(0.0, 1.0, 0.0), over, pixel.isOver), 1.0);
}
`;

test('a video plays and is held, and a shader pane takes the pointer and outlasts a fault', async ({
  editor,
}) => {
  const { page, scratch } = editor;
  const hands = new Hands(page);
  const [video, pane] = [
    [-0.27, 0],
    [0.27, 0],
  ];
  // A second of each colour.
  writeFileSync(scratch.path('rgb.webm'), readFileSync('e2e/fixtures/red-green-blue.webm'));
  writeFileSync(scratch.path('ink.wgsl'), INK);
  editor.save({
    ...BLOCKS,
    shaderPanes: { ink: { file: 'ink.wgsl', size: [16, 16] } },
    screens: {
      film: face(-1, { type: 'video', file: 'rgb.webm', fit: 'stretch' }),
      pad: face(1, { type: 'pane', pane: 'ink', pointer: true }),
    },
  });
  await editor.expectHue(...pane).toBe('green');
  await editor.paste('view.clock 2.5');
  await editor.expectHue(...video).toBe('blue');
  await hands.choose('Run the clock');
  await editor.expectHue(...video).toMatch(/red|green/);
  await hands.choose('Hold the clock');
  await hands.choose('Restart the clock');
  await editor.expectHue(...video).toBe('red');

  await hands.drag([pane, [0.3, 0]], () => editor.expectHue(...pane).toBe('blue'));
  await editor.expectHue(...pane).toBe('red');

  await hands.click(pane, 'right');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Edit the shader' }).click();
  const panel = page.locator('[data-panel=pane]');
  await panel.locator('.view-line').first().click();
  await page.keyboard.press('Control+End');
  await page.keyboard.insertText('fn 7');
  await page.keyboard.press('Control+s');
  await expect(panel.locator('.fault')).toContainText(/ink.wgsl:5:.*last good picture/);
  await expect(panel.locator('.squiggly-error')).toHaveCount(1);
  await expect(page.locator('.viewport').getByRole('alert')).toContainText('ink.wgsl:5:');
  expect(readFileSync(scratch.path('ink.wgsl'), 'utf8')).toBe(`${INK}fn 7`);
});

test('a decal is added and sized, moved in a parallel pane, and a layout is drawn', async ({
  editor,
}) => {
  const { page } = editor;
  const hands = new Hands(page);
  const add = async (name) => {
    await page.getByRole('button', { name: 'Add', exact: true }).click();
    await page.getByRole('menuitem', { name, exact: true }).click();
  };
  await editor.paste('view.camera pan 1 0');
  await add('Decal of Text');
  await expect(page.getByLabel('Parent')).toHaveValue('8');
  await hands.click('size');
  await hands.enter('1.2');
  await expect(page.getByLabel('Size Y')).toHaveValue('0.3');

  await hands.press('6');
  await hands.point([-0.2, -0.2]);
  await expect(page.locator('.pane-label[aria-current=true]')).toHaveText('Top');
  await hands.click('move X');
  await hands.enter('-0.2');
  await expect(page.getByLabel('Position X')).toHaveValue('0');

  await add('Layout');
  await expect(page.locator('.pane-label')).toHaveText(['main']);
  const inset = page.getByRole('button', { name: 'Pane 2' });
  await inset.hover();
  await page.mouse.down();
  await page.mouse.move(0, (await inset.boundingBox()).y, { steps: 2 });
  await page.mouse.up();
  await expect(page.getByLabel('Pane left')).toHaveValue('0');
  expect(await editor.paste('world.history')).toBe(
    '1. Add a decal\n2. Set the size\n3. Move decal\n4. Add a layout\n5. Set pane rectangle',
  );
});
