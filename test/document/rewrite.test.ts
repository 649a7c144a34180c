import { expect, test } from 'vitest';

import { pointerOf } from '../../src/shared/document/fault';
import { valueAt } from '../../src/shared/document/json';
import { parseText, syntaxOf } from '../../src/shared/document/text';
import { seeded } from '../support/editing';
import { dice, editing, randomCommand, randomText, randomWorld } from '../support/random-edits';

/** Every value of a text, with its path and its place. */
function valuesOf(node, path = []) {
  const inner = (node.children ?? []).flatMap((child, i) =>
    child.type === 'property'
      ? valuesOf(child.children[1], [...path, child.children[0].value.normalize()])
      : valuesOf(child, [...path, i]),
  );
  return [{ node, path }, ...inner];
}

function containersOf(value) {
  return typeof value === 'object' ? [value, ...Object.values(value).flatMap(containersOf)] : [];
}

function* randomFiles(count) {
  for (let seed = 1; seed <= count; seed++) {
    const roll = dice(seeded(104_729 * seed));
    // Once through a save, which writes the missing ids.
    const text = editing(randomText(randomWorld(roll), roll)).edited.text();
    yield { roll, text, ...editing(text) };
  }
}

test('changing one number changes its own characters and no others', () => {
  for (const { roll, text, edited } of randomFiles(200)) {
    expect(edited.text()).toBe(text);
    const numbers = valuesOf(syntaxOf(text)).filter(({ path }) => path.at(-2) === 'position');
    if (numbers.length === 0) continue;
    const { node, path } = roll.pick(numbers);
    edited.edit('Set', [{ op: 'set', path, value: 77 }]);
    expect(edited.text()).toBe(
      `${text.slice(0, node.offset)}77${text.slice(node.offset + node.length)}`,
    );
  }
});

test('after any edits the text reads back as the document, and untouched parts keep their bytes', async () => {
  for (const { roll, text, edited, run } of randomFiles(300)) {
    const before = edited.written;
    const commands = [];
    for (let i = 0; i < 6; i++) await run((commands[i] = randomCommand(edited, roll)));
    const saved = edited.text();
    expect(JSON.stringify(parseText('w.json', saved))).toBe(JSON.stringify(edited.written));
    if (text.includes('\r\n')) expect(saved).not.toMatch(/[^\r]\n/);

    // A node that changes lists is indented anew.
    const changesLists = commands.some((command) => /group|put|reorder.* \d "/.test(command));
    const comparable = (part) => (changesLists ? part.replace(/\n[ \t]*/g, '\n') : part);
    const kept = new Set(containersOf(edited.written));
    for (const { node, path } of valuesOf(syntaxOf(text))) {
      if (!kept.has(valueAt(before, path))) continue;
      const part = text.slice(node.offset, node.offset + node.length);
      expect(comparable(saved), pointerOf(path)).toContain(comparable(part));
    }
    if (!commands.some((command) => /remove|cut|ungroup|unset|"shapes"/.test(command))) {
      const notes = (whole) => (whole.match(/note \d+/g) ?? []).sort();
      expect(notes(saved), commands.join('\n')).toEqual(notes(text));
    }
  }
});

const WORLD = `{
  "kiln": 1,
  "creations": {
    "mug": {
      "shapes": [
        // The body
        { "id": "cup", "shape": "sphere", "radius": 1.0 }, // hollow later
        {
          "id": "lid",
          "shape": "sphere", // for now
          "radius": 2e0
        }
      ]
    }
  },
  "placements": [
    // On the table
    { "id": 1, "creation": "mug" }, // first
    { "id": 2, "creation": "mug" } // last
  ]
}
`;

test.each([
  ['world.remove 1', '    { "id": 1, "creation": "mug" }, // first\n', ''],
  ['world.remove 2', '}, // first\n    { "id": 2, "creation": "mug" } // last', '} // first'],
  ['world.add placement mug', '} // last', '}, // last\n    { "id": 3, "creation": "mug" }'],
  ['world.move lid [1, 2, 3]', '2e0', '2e0,\n          "position": [1, 2, 3]'],
  ['world.unset lid id', '          "id": "lid",\n', ''],
  ['world.rename /creations/mug cup', /"mug"/g, '"cup"'],
  [
    'world.reorder 2 0',
    /( {4}\/\/ On the table\n.*), \/\/ first\n(.*) \/\/ last/,
    '$2, // last\n$1 // first',
  ],
  [
    'world.group cup',
    /( {8}\/\/ The body\n)(.*), \/\/ hollow later/,
    '        {\n          "shapes": [\n    $1    $2 // hollow later\n          ]\n        },',
  ],
])('%s changes just its lines', async (command, from, to) => {
  const { edited, run } = editing(WORLD);
  expect(await run(command)).toMatchObject({ ok: true });
  expect(edited.text()).toBe(WORLD.replace(from, to));
});

test('a list of objects on one line takes a line for each when it grows', async () => {
  const [first, second] = [1, 2].map((id) => `{ "id": ${id}, "creation": "mug" }`);
  const withList = (list) => WORLD.replace(/"placements": \[[^]*\]/, `"placements": ${list}`);
  const { edited, run } = editing(withList(`[${first}]`));
  await run('world.add placement mug');
  expect(edited.text()).toBe(withList(`[\n    ${first},\n    ${second}\n  ]`));
  await run('world.undo');
  expect(edited.text()).toBe(withList(`[${first}]`));
});

test('missing ids stay what they were through edits, and are written', async () => {
  const { edited, run } = editing(WORLD.replaceAll(/"id": \d, /g, ''));
  await run('world.remove 1');
  expect(edited.text()).toContain('table\n    { "id": 2, "creation": "mug" } // last');
});
