import { expect } from '@playwright/test';
import { parse } from 'jsonc-parser';

import { readStl } from '../test/support/kiln';
import { measure } from '../test/support/measure';
import { binaryStl, boxFacets } from '../test/support/mesh-files';
import { BLOCKS, test } from './editor';

const FILE = 'blocks.world.json';
/** The blue block's colour with the hue at the middle of the slider, to within a pixel. */
const CYAN = /^#20(d0c.|c.d0|d0d0)$/;
const ball = (id, x) => ({ id, shape: 'sphere', radius: 0.5, position: [x, 0, 0] });
const BEADS = {
  ...BLOCKS,
  creations: {
    ...BLOCKS.creations,
    red: { cell: 0.1, shapes: [ball('a', 0), ball('b', 0.4), ball('c', 0.8)] },
  },
};

function panelsOf({ page, scratch }) {
  const { keyboard, mouse } = page;
  const rows = page.getByRole('treeitem');
  const row = (name) => page.getByRole('treeitem', { name, exact: true }).first();
  const press = async (...keys) => {
    for (const key of keys) await keyboard.press(key.replace('Ctrl', 'ControlOrMeta'));
  };
  const field = (name) => page.getByLabel('Inspector panel').getByLabel(name, { exact: true });
  return {
    row,
    press,
    field,
    button: (name) => page.getByRole('button', { name, exact: true }),
    /** The rows in sight, with a dot for each level. */
    outline: () =>
      expect.poll(() =>
        rows.evaluateAll((all) =>
          all.map((each) => '.'.repeat(each.ariaLevel - 1) + each.ariaLabel).join(' '),
        ),
      ),
    async enter(name, text) {
      await field(name).click();
      await keyboard.type(`${text}\n`);
    },
    /** Leaves the button down. */
    async pull(name, pixels) {
      await field(name).hover();
      const { x, y, width } = await field(name).boundingBox();
      await mouse.down();
      await mouse.move(x + width / 2 + pixels, y, { steps: 5 });
    },
    async palette(text) {
      await press('Ctrl+K');
      await keyboard.type(`${text}\n`);
    },
    saved(name = FILE) {
      return expect.poll(async () => {
        await press('Ctrl+S');
        return JSON.parse(String(scratch.read(name)).replace(/^\/\/.*/, ''));
      });
    },
  };
}

test.beforeEach(({ browserName }, { project }) => {
  test.skip(project.name !== browserName, "Electron's menus and dialogs are native.");
});

test('the outliner orders, files, renames, hides, locks and finds', async ({ editor }) => {
  const { page } = editor;
  const { row, press, outline, saved } = panelsOf(editor);
  editor.save(BEADS);
  await row('red').click();
  await press('ArrowRight');
  await row('c').dragTo(row('a'), { targetPosition: { x: 80, y: 2 } });
  await outline().toContain('.red ..c ..a ..b .blue');

  await row('c').click();
  await press('Alt+ArrowDown', 'Alt+ArrowDown');
  await outline().toContain('.red ..a ..b ..c .blue');
  await press('Shift+ArrowUp', 'Ctrl+G');
  await expect(page.getByLabel('New name')).toBeFocused();
  await page.keyboard.type('<b>tail\n');
  await outline().toContain('.red ..a ..<b>tail ...b ...c .blue');
  await press('h');
  await expect(row('c').getByRole('button', { name: 'Show' })).toBeVisible();

  await row('a').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Lock' }).click();
  await press('Delete');
  await expect(page.locator('.toast')).toContainText('sphere "a" is locked');

  await row('red').click();
  await press('ArrowLeft');
  await row('blue').dragTo(row('red'));
  await outline().toContain('.red ..blue');
  await page.getByLabel('Search the outline').fill('#8');
  await outline().toBe('Placements .red ..blue');
  await saved().toMatchObject({
    creations: {
      red: { shapes: [{ locked: true }, { folder: '<b>tail', hidden: true }, { id: 'c' }] },
    },
    placements: [{ id: 7 }, { id: 8, parent: 7, position: [2, 0, 0] }],
  });
});

test('the outliner holds only the rows in sight of 100,000', async ({ editor }) => {
  const { page } = editor;
  const { row, press, field } = panelsOf(editor);
  const placements = Array.from({ length: 100_000 }, (_, id) => ({
    id,
    creation: 'red',
    name: `n${id}`,
    hidden: true,
  }));
  editor.save({ ...BLOCKS, placements });
  await row('n0').click();
  await editor.paste('world.select 99999');
  await expect(row('n99999')).toBeInViewport();
  await expect(field('Name')).toHaveValue('n99999');
  await row('n99999').click();
  await press('Shift+Home');
  await expect(page.getByRole('heading', { name: '100,000 placements' })).toBeVisible();
  expect(await page.getByRole('treeitem').count()).toBeLessThan(40);
});

test('the inspector drags, types and picks, for one thing or several', async ({ editor }) => {
  const { page } = editor;
  const { row, press, field, enter, pull, button, saved } = panelsOf(editor);
  await row('red').click();
  await pull('Position Y', 40);
  await expect(field('Position Y')).toHaveValue('1.2');
  await page.mouse.up();
  await pull('Position Y', 40);
  await expect(field('Position Y')).toHaveValue('1.6');
  await press('Escape');
  await page.mouse.up();
  await expect(field('Position Y')).toHaveValue('1.2');
  await pull('Position Y', 40);
  await expect(field('Position Y')).toHaveValue('1.6');
  await press('Ctrl+Z');
  await page.mouse.up();
  await expect(field('Position Y')).toHaveValue('1.2');
  expect(await editor.paste('world.history')).toBe('1. Set position Y');
  await expect(page.locator('.toast')).toHaveCount(0, { timeout: 500 });

  await button('Set colour').click();
  await enter('Colour', '20d020');
  await editor.expectHue(-0.25, -0.05).toBe('green');

  await row('blue').click({ modifiers: ['ControlOrMeta'] });
  await expect(field('Position X')).toHaveAttribute('aria-valuetext', 'mixed');
  await field('Position Y').click();
  await page.keyboard.type('2*40 cm');
  await press('Tab');
  await page.keyboard.type('1 ft\n');
  await enter('Rotation Y', 'north');
  await expect(page.locator('.toast')).toContainText('"north" is not a number');
  await press('Escape');

  await row('blue').click();
  await press('ArrowRight', 'ArrowDown');
  await field('Shape').selectOption('cylinder');
  for (const modifier of ['Twist', 'Onion']) {
    await button('Add to modifiers').click();
    await page.getByRole('menuitem', { name: modifier }).click();
  }
  await page.getByRole('group', { name: 'Onion' }).getByLabel('Apply earlier').click();
  await enter('Onion thickness', '300 mm');
  await button('Stairs').click();
  await enter('Edge steps', '5');
  await field('Baked').selectOption('on its own');
  await enter('Bake cell', '80 mm');
  await expect(page.getByTitle(/^A solid of its own/)).toBeVisible();
  await page.getByText('Edit blue everywhere').click();
  await button('Pick material colour').click();
  await page.getByRole('slider', { name: 'Hue' }).click();
  await expect(field('Material colour')).toHaveValue(CYAN);
  await press('Escape');
  await saved().toMatchObject({
    materials: { blue: { color: expect.stringMatching(CYAN) } },
    creations: {
      blue: {
        shapes: [
          {
            shape: 'cylinder',
            modifiers: [{ op: 'onion', thickness: 0.3 }, { op: 'twist' }],
            edge: 'stairs',
            edgeSteps: 5,
            smooth: expect.any(Number),
            bake: { cell: 0.08 },
          },
        ],
      },
    },
    placements: [{ position: [-1, 0.8, 0.3048], color: '#20d020' }, { position: [1, 0.8, 0.3048] }],
  });
});

test('the library shows, places, renames and imports creations, meshes too', async ({ editor }) => {
  const { page, scratch } = editor;
  const { press, button, field, saved } = panelsOf(editor);
  const card = (name) => page.getByRole('listbox').getByRole('option', { name, exact: true });
  await press('Alt+B');
  const blueness = () =>
    card('red')
      .locator('canvas')
      .evaluate((canvas) => {
        const [red, , blue] = canvas.getContext('2d').getImageData(64, 64, 1, 1).data;
        return blue - red;
      });
  await expect.poll(blueness).toBeLessThan(-50);
  editor.save({ ...BLOCKS, creations: { ...BLOCKS.creations, red: BLOCKS.creations.blue } });
  await expect.poll(blueness).toBeGreaterThan(50);

  await expect(page.getByRole('listbox')).toBeFocused();
  await press('End');
  await expect(card('blue')).toHaveAttribute('aria-selected', 'true');
  await press('F2');
  await page.keyboard.type('sky\n');
  const carried = page.evaluate(
    () =>
      new Promise((resolve) =>
        addEventListener('dragstart', ({ dataTransfer }) =>
          resolve(dataTransfer.getData('application/x-kiln-creation')),
        ),
      ),
  );
  await card('sky').dragTo(page.locator('.status-bar'));
  expect(await carried).toBe('sky');
  await card('sky').dblclick();
  await button('Make unique').click();
  await expect(card('sky-2')).toBeVisible();

  scratch.write('other.world.json', {
    materials: BLOCKS.materials,
    creations: { a: BLOCKS.creations.red, b: BLOCKS.creations.red },
  });
  await button('Import creations from another world').click();
  await button('other.world.json').dblclick();
  await page.getByRole('checkbox', { name: 'a', exact: true }).uncheck();
  await button('Import 1 creation').click();
  await expect(card('b')).toBeVisible();
  await card('red').click();
  await page.getByRole('tab', { name: 'Library' }).click();
  await press('Delete');
  await expect(card('red')).toBeHidden();
  await saved().toMatchObject({ placements: [{ creation: 'sky' }, { id: 9, creation: 'sky-2' }] });
  await expect(page.getByRole('listbox').getByRole('option')).toHaveCount(3);

  scratch.write('Part.STL', binaryStl(boxFacets([0, 0, 0], [40, 4, 4])));
  await press('Ctrl+I');
  await button('Part.STL').dblclick();
  await expect(card('Part')).toBeVisible();
  await card('Part').click();
  await page.locator('.menu-bar').getByRole('button', { name: 'Add', exact: true }).click();
  await page.getByRole('menuitem', { name: 'Shape' }).hover();
  await page.getByRole('menuitem', { name: 'Text', exact: true }).click();
  await field('Text').fill('Grö');
  await press('Shift+Enter', 'e', 'Enter');
  await saved().toMatchObject({
    creations: {
      Part: {
        shapes: [
          { shape: 'mesh', file: 'Part.STL' },
          { shape: 'text', text: 'Grö\ne' },
        ],
      },
    },
  });
});

test('the source follows edits and the selection, and they follow it', async ({ editor }) => {
  const { page } = editor;
  const { row, press, field, enter, button } = panelsOf(editor);
  const source = page.getByLabel('Source panel');
  const line = (text) => source.locator('.view-line', { hasText: text });
  await press('Alt+S');
  await row('blue').click();
  await enter('Name', 'lid');
  await expect(line('"name": "lid"')).toBeInViewport();

  await row('lid').click({ modifiers: ['ControlOrMeta'] });
  await expect(row('lid')).toHaveAttribute('aria-selected', 'false');
  await line('"name": "lid"').click();
  await expect(row('lid')).toHaveAttribute('aria-selected', 'true');
  await press('Home', 'Enter', 'ArrowUp', 'End');
  await page.keyboard.type('"sca');
  await expect(page.locator('.suggest-widget .focused', { hasText: 'scale' })).toBeVisible();
  await page.keyboard.type('le": 0,');
  await expect(source.getByRole('alert')).toContainText('a scale of zero');
  await expect(source.locator('.squiggly-error')).toHaveCount(1);
  await press('Backspace', 'Backspace');
  await page.keyboard.type('2,');
  await expect(field('Scale')).toHaveValue('2');
  await expect(source.getByRole('alert')).toBeHidden();
  await press('Ctrl+Z');
  await expect(field('Scale')).toHaveValue('1');
  await expect(line('"scale"')).toBeHidden();

  await press('Ctrl+Home');
  await page.keyboard.type('oops');
  await enter('Name', 'top');
  await expect(source.getByRole('alert')).toContainText('The world has changed');
  await button('Discard my typing').click();
  await expect(line('oops')).toBeHidden();
  await expect(field('Name')).toHaveValue('top');

  await source.locator('.view-line').first().click();
  await press('Ctrl+Home');
  await page.keyboard.type('mine');
  await expect(button('Typing in Source is not applied')).toBeVisible();
  await editor.paste('world.new print discard');
  await expect(source.getByRole('alert')).toContainText('The world has changed');
  await expect(line('mine')).toBeVisible();
  await button('Discard my typing').click();
  await expect(line('"mm"')).toBeVisible();
  await expect(button('Typing in Source is not applied')).toBeHidden();
});

test('a new world is started, named and exported by keys', async ({ editor }) => {
  const { page, scratch } = editor;
  const { press, palette, field, button, row } = panelsOf(editor);
  await press('Alt+N');
  await expect(page.getByRole('region', { name: 'Recent' })).toContainText('blocks');
  await press('Tab', 'Tab', 'Enter');
  await expect(page).toHaveTitle('Untitled.world.json – Kiln');
  await palette('world.set /creations/part cell 0.002');
  await palette('brush');
  await expect(button('Brush')).toHaveAttribute('aria-pressed', 'true');
  await palette('add material');
  await expect(field('Roughness')).toHaveValue('0.6');
  await palette('add empty');
  await button('Add a property').click();
  await field('Property property').fill('[1, 2]');
  await press('Enter');

  await press('Ctrl+S');
  await expect(page.getByLabel('File name')).toBeFocused();
  await page.keyboard.type('part');
  await expect(page.getByLabel('File name')).toHaveValue('part.world.json');
  await page.getByLabel('File name').fill(scratch.path('part'));
  await press('Enter');
  await expect(page).toHaveTitle('part.world.json – Kiln');

  const { empties } = parse(String(scratch.read('part.world.json')));
  expect(empties.empty.properties).toEqual({ property: [1, 2] });

  await press('Ctrl+E');
  await button('STL').press('Space');
  await button('Metres').press('Space');
  await button('Export…').press('Enter');
  await expect(page.getByRole('dialog')).toContainText(scratch.folder);
  await press('Enter');
  await expect(editor.log).toContainText('wrote');
  const { faults, volume } = measure(readStl(scratch.read('part.stl')));
  expect([faults, 1e6 * volume]).toEqual([[], expect.closeTo(9, 0)]);
  await press('Ctrl+E');
  for (const name of ['STL', 'Metres'])
    await expect(button(name)).toHaveAttribute('aria-pressed', 'true');
  await press('Escape');

  await row('part').click();
  await press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Duplicate');
});

test('entries run in order, every control has a name, and the layout is remembered', async ({
  editor,
}) => {
  const { page, scratch } = editor;
  const { press, row, button } = panelsOf(editor);
  await editor.type(`world.save '${scratch.path('b.json')}'\nworld.history\n`);
  await expect(editor.log.locator('pre')).toHaveText([
    /^world.save/,
    /^saved/,
    'world.history',
    'no edits yet',
  ]);

  await row('red').click();
  await press('ArrowRight', 'ArrowDown');
  await expect(button('Subtract')).toBeVisible();
  expect(await page.locator('#root').ariaSnapshot()).not.toMatch(
    /- (button|textbox|combobox|spinbutton|checkbox|searchbox|treeitem|option)(:| \[|$)/m,
  );

  await button('Close Outliner').click();
  await expect.poll(() => String(scratch.read('.home/layout.json'))).not.toContain('outliner');
  await page.reload();
  await expect(page.locator('.status-bar')).toContainText('Baked');
  await expect(page.getByRole('tree')).toBeHidden();
  await button('Window').press('ArrowDown');
  await expect(page.getByRole('menuitem', { name: 'Viewport' })).toBeFocused();
  await press('End', 'Enter');
  await expect(row('red')).toBeVisible();
});
