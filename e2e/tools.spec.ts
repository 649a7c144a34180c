import { expect } from '@playwright/test';

import { Hands } from '../scripts/tutorial/hands';
import { test } from './editor';

const [RED, BLUE, SKY] = [
  [-0.3, -0.1],
  [0.3, -0.1],
  [0, -0.3],
];

const read = async (editor, pointer) => JSON.parse(await editor.run(`world.get ${pointer} --json`));

test('a gizmo moves, Escape cancels, arrows nudge, and the menu duplicates', async ({ editor }) => {
  const { page } = editor;
  const hands = new Hands(page);
  await hands.click(BLUE);
  await expect(page.getByLabel('Size', { exact: true })).toHaveText('1.6 × 1.6 × 1.6 m · 4.096 m³');
  await hands.drag(['move Y', [0.22, -0.4]], async () => {
    await expect(page.getByLabel('Value')).toContainText('Y 0.');
    await hands.press('Escape');
  });
  await expect(page.locator('.status-bar')).not.toContainText('Unsaved edits');

  await hands.click('move Y');
  await hands.enter('12 mm');
  await hands.press('ArrowRight');
  expect(await read(editor, '/placements/1/position')).toEqual([1.1, 0.812, 0]);

  await hands.click(RED, 'right');
  await page.getByRole('menuitem', { name: 'Duplicate' }).click();
  await expect(page.locator('.status-bar')).toContainText('3 placements');
  expect(await read(editor, '/placements/2/creation')).toBe('red');
});

test('a shape is dragged from the palette, and its cut is clicked to select it', async ({
  editor,
}) => {
  const { page } = editor;
  const hands = new Hands(page);
  await hands.press('2');
  await hands.drop(page.locator('.shape-palette').getByLabel('Sphere'), [-0.25, 0]);
  await expect(page.getByRole('navigation', { name: 'Sculpting' })).toContainText('red');
  expect(await read(editor, '/creations/red/shapes/1')).toMatchObject({
    shape: 'sphere',
    blend: 'subtract',
  });

  await hands.click(SKY);
  await expect(page.locator('[data-handle]')).toHaveCount(0);
  await expect(page.locator('.overlay .tone-subtract')).toHaveCount(1);
  await hands.click([-0.22, 0.03]);
  await expect(page.locator('[data-handle=radius]')).toBeVisible();
  await hands.press('Tab');
  await expect(page.getByRole('navigation', { name: 'Sculpting' })).toBeHidden();
});

// Chromium scales a test's wheel by the pixel ratio.
test('the view cube, flight and a trackpad move the camera @alone', async ({ editor }) => {
  const { page } = editor;
  const hands = new Hands(page);
  const pose = async () => JSON.parse(await editor.run('view.camera --json'));
  await page.getByRole('button', { name: 'Back view' }).press('Enter');
  await editor.expectHue(-0.25, 0.05).toBe('blue');
  await expect(page.getByRole('button', { name: 'Orthographic' })).toHaveAttribute(
    'aria-pressed',
    'true',
  );

  await hands.point(SKY);
  await page.mouse.wheel(300, 1);
  await hands.rest();
  expect((await pose()).position[0]).toBeCloseTo(-6, 1);

  await hands.point(SKY);
  await page.mouse.down({ button: 'right' });
  await expect(page.locator('.tool-hint')).toContainText('fly');
  await page.keyboard.down('s');
  await hands.rest();
  await page.keyboard.up('s');
  await page.mouse.up({ button: 'right' });
  await hands.rest();
  await expect(page.getByRole('menu', { name: 'Selection' })).toBeHidden();
  expect((await pose()).position[0]).toBeLessThan(-6.01);
});

test('an error leaves the palette in reach, and the library says what to scatter', async ({
  editor,
}) => {
  const { page } = editor;
  await editor.run('world.remove /creations/red/shapes/0');
  await expect(page.locator('.banner')).toBeVisible();
  await page.getByRole('button', { name: 'Sphere', exact: true }).click({ timeout: 10_000 });
  await page.getByRole('button', { name: 'More shapes' }).click();
  const thread = page.getByRole('button', { name: 'Thread', exact: true });
  await thread.click();
  await expect(thread).toHaveAttribute('aria-pressed', 'true');
  await editor.run('world.undo');
  await page.getByRole('tab', { name: 'Library' }).click();
  await page.getByRole('option', { name: 'blue' }).click();
  await page.keyboard.press('k');
  await expect(page.getByLabel('Creation to scatter')).toHaveValue('blue');
});

test('every control of every tool has a name', async ({ editor }) => {
  const hands = new Hands(editor.page);
  for (const key of 'wabpkc') {
    await hands.press(key);
    const tree = await editor.page.locator('.viewport-bars').ariaSnapshot();
    expect(tree).toMatch(/button "Brush"/);
    expect(tree).not.toMatch(/- (button|slider|textbox|combobox|checkbox)(?! ")/);
  }
});
