import fc from 'fast-check';
import { expect, test } from 'vitest';

import { COMMANDS } from '../../src/main/commands/table';
import { keysOf } from '../../src/renderer/tools/keys';
import { textChange } from '../../src/renderer/tools/text-change';
import { MENU_ITEMS } from '../../src/shared/protocol/menus';

test('every menu item runs a command that exists, and no keys do two things', () => {
  const names = COMMANDS.map(({ name }) => name);
  for (const { action } of MENU_ITEMS) {
    const text = action.run ?? action.onSubjects ?? action.inEntered;
    if (text)
      expect(
        names.some((name) => `${text} `.startsWith(`${name} `)),
        text,
      ).toBe(true);
  }
  const keys = MENU_ITEMS.flatMap((item) => [item.keys, item.otherKeys]).filter(Boolean);
  expect(keys).toEqual([...new Set(keys)]);
});

test.each([
  [{ key: 'Z', code: 'KeyZ', metaKey: true, shiftKey: true }, 'CmdOrCtrl+Shift+Z'],
  [{ key: 'z', code: 'KeyY', ctrlKey: true }, 'CmdOrCtrl+Z'],
  [{ key: 'я', code: 'KeyZ', ctrlKey: true }, 'CmdOrCtrl+Z'],
  [{ key: '˙', code: 'KeyH', altKey: true }, 'Alt+H'],
  [{ key: '&', code: 'Digit1', altKey: true }, 'Alt+1'],
  [{ key: '/', code: 'Digit7', shiftKey: true }, '/'],
  [{ key: 'F10', code: 'F10', shiftKey: true }, 'Shift+F10'],
])('%j is %s', (press, keys) => expect(keysOf(press)).toBe(keys));

test("the source's change leads to the new text, and leaves the lines around it alone", () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '😀') });
  const law = fc.property(text, text, (before, after) => {
    const change = textChange(before, after);
    return before.slice(0, change.start) + change.text + before.slice(change.end) === after;
  });
  fc.assert(law, { seed: 4, numRuns: 1000 });
  expect(textChange('a\nbb\nc', 'a\nbxb\nc')).toEqual({ start: 2, end: 4, text: 'bxb' });
});
