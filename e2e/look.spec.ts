import { expect } from '@playwright/test';

import { Hands } from '../scripts/tutorial/hands';
import { test } from './editor';

test('a lamp is added and moved, the look is set, and the view says what it overrides @lit', async ({
  editor,
}) => {
  const { page } = editor;
  const hands = new Hands(page);
  const button = (name) => page.getByRole('button', { name, exact: true });
  await button('Add').click();
  await page.getByRole('menuitem', { name: 'Point Light' }).click();
  await expect(page.locator('.overlay [data-icon]')).toHaveCount(2);
  await hands.click('move X');
  await hands.enter('-0.5');
  await expect(page.getByLabel('Position X')).toHaveValue('-0.5');

  await hands.press('Alt+k');
  await page.getByLabel('Bloom enabled').click();
  await button('Views and quality').click();
  await page.getByRole('menuitem', { name: 'Switch in This View' }).hover();
  await page.getByRole('menuitemcheckbox', { name: 'Shadows' }).click();
  await expect(page.getByRole('region', { name: 'Shadows' })).toContainText('off in this view');
  await button("Follow the world's shadows").click();
  await expect(page.getByRole('region', { name: 'Shadows' }).getByRole('img')).toHaveAccessibleName(
    'running',
  );
  expect(await editor.run('world.history')).toBe(
    '1. Add a point light\n2. Move point light\n3. Set bloom enabled',
  );
});
