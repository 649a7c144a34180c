import { expect, test } from 'vitest';

import { EditQueue } from '../../src/renderer/tools/edit-queue';

/** A host that answers nothing until it is released. */
function slowHost() {
  const [calls, refusals] = [[], []];
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const answer = (name) => async (argument) => {
    calls.push(`${name} ${argument ?? ''}`.trim());
    await released;
    if (argument === 'bad') throw new Error('no');
  };
  const names = ['edit', 'begin', 'preview', 'commit', 'cancel'];
  const host = Object.fromEntries(names.map((name) => [name, answer(name)]));
  const edits = new EditQueue(Promise.resolve({ host }), (text) => refusals.push(text));
  return { calls, refusals, release, edits };
}

test.each([
  ['commit', ['preview 1', 'preview 4', 'commit', 'begin next', 'preview 5']],
  ['cancel', ['preview 1', 'cancel', 'begin next', 'preview 5']],
])('previews wait behind the one in flight, and then %s', async (end, expected) => {
  const { calls, release, edits } = slowHost();
  edits.preview([1]);
  await expect.poll(() => calls).toEqual(['preview 1']);
  for (const step of [2, 3, 4]) edits.preview([step]);
  edits[end]();
  edits.begin('next');
  edits.preview([5]);
  release();
  await edits.settled();
  expect(calls).toEqual(expected);
});

test('a refusal is reported, and the queue goes on', async () => {
  const { refusals, release, edits } = slowHost();
  release();
  expect(await Promise.all([edits.edit('bad'), edits.edit('good')])).toEqual([false, true]);
  expect(refusals).toEqual(['no']);
});
