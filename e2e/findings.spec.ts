import { expect } from '@playwright/test';

import { BLOCKS, test } from './editor';

test('the panel lists a wrong collider, flies to it, and drops it once it is mended', async ({
  editor,
}) => {
  const { page } = editor;
  const colliders = [
    { shape: 'box', size: [1.6, 2, 1.6], position: [0, 0.2, 0], name: '<b>lid</b>' },
  ];
  editor.save({
    ...BLOCKS,
    creations: { ...BLOCKS.creations, red: { ...BLOCKS.creations.red, colliders } },
  });
  await page.getByRole('button', { name: 'File' }).click();
  await page.getByRole('menuitem', { name: 'Check Colliders and Faces' }).click();
  const row = page.getByRole('button', {
    name: /Collider 0 \("<b>lid<\/b>"\) stands 40 cm outside/,
  });
  await expect(row).toBeVisible();
  await editor.expectHue(0.25, 0.05).toBe('blue');
  await page.getByLabel('Focus', { exact: true }).check();
  await editor.expectHue(0.25, 0.05).toBe('none');

  await row.click();
  await page.getByRole('tab', { name: 'Console' }).click();
  await expect
    .poll(() => editor.paste('view.camera'))
    .toMatch(/"target": \[-(0\.9|1)[\d.]*, (1\.[89]|2)/);
  await editor.paste('world.set /creations/red collision "field"');
  await page.getByRole('tab', { name: 'Findings' }).click();
  await expect(page.getByText('No witness is red.')).toBeVisible();
});
