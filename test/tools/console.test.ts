import fc from 'fast-check';
import { expect, test } from 'vitest';

import { describeCommands } from '../../src/main/commands/table';
import { completions } from '../../src/renderer/tools/completion';
import { History } from '../../src/renderer/tools/history';
import { asArgument, parseConsoleText } from '../../src/shared/protocol/console-text';
import { Refusal } from '../../src/shared/refusal';
import { seeded } from '../support/arbitrary';

const values = (text) => parseConsoleText(text).map((tokens) => tokens.map(({ value }) => value));

test('console text splits into commands of words, quoted strings and JSON values', () => {
  expect(
    values(
      `a 1.5 -.5 true "x; y" 'C:\\new' C:\\x;;b {"k": ["]", 2]}\r\n # note; no\nc #fff [1,\n2]`,
    ),
  ).toEqual([
    ['a', 1.5, -0.5, true, 'x; y', 'C:\\new', 'C:\\x'],
    ['b', { k: [']', 2] }],
    ['c', '#fff', [1, 2]],
  ]);
});

test('any text survives as one argument', () =>
  fc.assert(
    fc.property(
      fc.string({ unit: 'binary' }),
      (text) => void expect(values(`run ${asArgument(text)}`)).toEqual([['run', text]]),
    ),
    seeded(500),
  ));

test('any text is either read or refused', () =>
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'a1.e-;\n "\'\\[]{}:,#/') }), (text) => {
      try {
        expect(parseConsoleText(text).flat().length).toBeLessThanOrEqual(text.length);
      } catch (error) {
        expect(error).toBeInstanceOf(Refusal);
      }
    }),
    seeded(2000),
  ));

test("completion offers commands, then verbs, choices and the world's names", () => {
  const offered = (before) =>
    completions(before, describeCommands(), { CAMERA: ['main', 'far away'] }).map(
      ({ text }) => text,
    );
  expect(offered('help; wor')).toEqual(expect.arrayContaining(['world.open', 'view.camera']));
  expect(offered('view.camera ')).toEqual([
    'set',
    'pan',
    'orbit',
    'projection',
    'use',
    'store',
    'frame',
  ]);
  expect(offered('world.wait b')).toEqual(['bakes', 'gi', 'ready']);
  expect(offered('view.camera use ')).toEqual(['main', '"far away"']);
  expect(offered('world.undo ')).toEqual([]);
});

test('history walks both ways, skips repeats and keeps the draft', () => {
  const history = new History();
  for (const entry of ['a', 'b', 'b']) history.add(entry);
  let shown = 'draft';
  expect([1, 1, 1, -1, -1, -1].map((step) => (shown = history.step(step, shown)))).toEqual([
    'b',
    'a',
    'a',
    'b',
    'draft',
    'draft',
  ]);
});
