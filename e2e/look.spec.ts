import { expect } from '@playwright/test';

import { Hands } from '../scripts/tutorial/hands';
import { asArgument } from '../src/shared/protocol/console-text';
import { BLOCKS, test } from './editor';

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
  expect(await editor.paste('world.history')).toBe(
    '1. Add a point light\n2. Move point light\n3. Set bloom enabled',
  );
});

test('bounced light comes in by itself, follows an edit, and then lets the window rest', async ({
  editor,
}) => {
  const floor = {
    cell: 0.25,
    shapes: [{ shape: 'box', size: [5, 1, 5], position: [0, -0.5, 0], material: 'blue' }],
  };
  const world = {
    ...BLOCKS,
    materials: { red: { color: '#fff' }, blue: { color: '#00f' } },
    creations: { red: BLOCKS.creations.red, floor },
    placements: [
      { id: 1, creation: 'floor' },
      { id: 2, creation: 'red', position: [0, 0.8, -1] },
    ],
    // The face that is seen gets no light of its own.
    lights: [{ type: 'sun', direction: [0, -1, 0.02] }],
    sky: { type: 'uniform', luminance: 0 },
    render: {
      ...BLOCKS.render,
      indirect: { spacing: 2 },
      temporal: { enabled: false, scale: 0.25 },
    },
  };
  await editor.paste(`world.open ${asArgument(editor.scratch.write('bounce.world.json', world))}`);
  await editor.expectHue(0, 0).toBe('blue');
  await editor.paste('world.set /materials/blue color "#00ff00"');
  await editor.expectHue(0, 0).toBe('green');
  await expect.poll(() => editor.paste('world.indirect')).toContain('settled');
  await expect(editor.page.locator('.status-bar')).not.toContainText('Lighting');
});
