import { expect } from '@playwright/test';

import { Hands } from '../scripts/tutorial/hands';
import { test } from './editor';

test('a placement is posed at a time, and its key is dragged, eased and removed', async ({
  editor,
}) => {
  const { page } = editor;
  const hands = new Hands(page);
  const key = (time) => page.getByRole('button', { name: `Key at ${time} s` });
  await hands.click([-0.2, 0]);
  await hands.press('Alt+t');
  await page.getByLabel('Playhead').fill('1');
  await hands.press('Enter');
  await hands.click('move Y');
  await hands.enter('2');
  await expect(page.getByLabel('Pose position Y')).toHaveValue('2');
  // It stays posed while nothing is selected, and is picked there.
  await hands.press('Alt+a');
  await expect(page.getByLabel('Pose position Y')).toHaveCount(0);
  await hands.click([-0.2, -0.3]);
  await expect(page.getByLabel('Pose position Y')).toHaveValue('2');

  const [first, second] = [await key(0).boundingBox(), await key(1).boundingBox()];
  await key(1).hover();
  await page.mouse.down();
  await page.mouse.move((first.x + second.x + first.width) / 2, second.y);
  await page.mouse.up();
  await page.getByLabel('Ease', { exact: true }).selectOption('smooth');
  await key(0).click();
  await hands.press('Delete');
  await expect(key(0)).toHaveCount(0);
  await hands.press('`');
  expect(JSON.parse(await editor.paste('world.get 7 motion'))).toEqual({
    keys: [{ time: 0.5, position: [0, 2, 0], ease: 'smooth' }],
  });
  // The console has hidden the timeline, and so the gizmo no longer poses.
  await expect(page.getByLabel('Pose position Y')).toHaveCount(0);
});
