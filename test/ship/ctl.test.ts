import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { dirname, join } from 'node:path';

import fc from 'fast-check';
import { afterAll, expect, onTestFinished, test } from 'vitest';

import { textOfWords } from '../../src/cli/commands/ctl';
import { chooseEditor, findEditors, runInEditor } from '../../src/main/control/client';
import { cardFolder, readCards } from '../../src/main/control/registry';
import { offerControl } from '../../src/main/control/server';
import { Host } from '../../src/main/host';
import { parseConsoleText } from '../../src/shared/protocol/console-text';
import { KILN, oneCreation, scratchFolder } from '../support/kiln';
import { eventually, kilnIn, running } from '../support/running';

const scratch = scratchFolder();
afterAll(scratch.remove);

const BALL = oneCreation(0.25, { id: 'ball', shape: 'sphere', radius: 1 });
const hasModes = process.platform !== 'win32';

async function editorHere(name = 'here.world.json') {
  const host = await Host.open(scratch.write(name, BALL), { threads: 1, cache: false });
  const warnings = [];
  const control = await offerControl(host, (message) => warnings.push(message));
  onTestFinished(() => (control.close(), host.close()));
  return { host, control, warnings, card: (await readCards())[0]?.[1] };
}

test('a command reaches the editor, and its paths are those of the caller', async () => {
  const { host } = await editorHere();
  mkdirSync(scratch.path('game'));
  const ctl = (...args) => kilnIn(scratch.path('game'), 'ctl', ...args);

  expect(await ctl('world.set', 'ball', 'name', 'a "big" one; really')).toMatchObject({
    status: 0,
  });
  expect(host.world.document.creations.solid.shapes[0].name).toBe('a "big" one; really');

  const failed = await ctl('world.export a.stl; world.screenshot a.png; world.export b.stl');
  expect(failed.status).toBe(1);
  expect(failed.stdout).toMatch(/^wrote .*a\.stl/);
  expect(failed.stderr).toMatch(/^this needs a view/);
  expect(readdirSync(scratch.path('game'))).toEqual(['a.stl']);

  expect((await ctl('world.query', '[0, -3, 0]', '--json')).stdout).toMatch(/^\[\{.*"distance":2,/);
  expect((await ctl('help', '-c', 'help')).status).toBe(2);
});

test('a caller that goes away starts no further command', async () => {
  const { host, card } = await editorHere();
  let release;
  void host.loads.take(() => new Promise((resolve) => (release = resolve)));
  const caller = new AbortController();
  const how = { signal: caller.signal, onResult: () => caller.abort() };
  const commands = 'world.status; world.wait ready; world.remove ball';
  await expect(runInEditor(card, commands, how)).rejects.toThrow('gave no answer');
  // By this answer, the editor has seen the first caller go.
  await runInEditor(card, 'world.status');
  release();
  await runInEditor(card, 'world.wait ready');
  expect(host.status.dirty).toBe(false);
});

test('words stay the arguments that the shell made them', () => {
  const word = fc.string({ unit: fc.constantFrom(...'a1-. ;"\'[]{}#\\\n') });
  fc.assert(
    fc.property(fc.array(word, { minLength: 1 }), (words) => {
      const commands = parseConsoleText(textOfWords(['world.set', ...words]));
      expect(commands.map((tokens) => tokens.map(({ text }) => text))).toEqual([
        ['world.set', ...words],
      ]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('only its user can reach an editor, and one that has closed leaves nothing', async () => {
  const { host, control, card } = await editorHere();
  const paths = [cardFolder(), join(cardFolder(), `${card.pid}.json`)];
  if (hasModes) {
    const modes = [...paths, dirname(card.socket), card.socket].map(
      (path) => statSync(path).mode & 0o777,
    );
    expect(modes).toEqual([0o700, 0o600, 0o700, 0o600]);
  }
  const wrong = { ...card, secret: '0'.repeat(card.secret.length) };
  await expect(runInEditor(wrong, 'world.remove ball')).rejects.toThrow('Forbidden');
  const sent = request({
    socketPath: card.socket,
    method: 'POST',
    headers: { 'x-kiln-secret': card.secret },
  });
  expect((await once(sent.end('{"text": 3'), 'response'))[0].resume().statusCode).toBe(400);
  expect(host.status.dirty).toBe(false);

  control.close();
  expect([paths[1], card.socket, dirname(card.socket)].filter(existsSync)).toEqual([]);
});

test('none, several and dead editors each get their own message', async () => {
  await expect(chooseEditor(undefined, '--editor')).rejects.toThrow(/^no editor is running/);
  await editorHere();
  writeFileSync(join(cardFolder(), '1.json'), '{"pid":');
  const world = scratch.write('other.world.json', { creations: {} });
  const other = running([KILN, 'serve', world]);
  await eventually(() => other.out).toContain('http');

  const several = await chooseEditor(undefined, '--editor').catch(({ message }) => message);
  expect(several).toMatch(/^2 editors are running\. Give --editor/);
  expect(several).toContain(`${other.child.pid}  ${world}`);
  for (const wanted of [String(other.child.pid), join(scratch.folder, '.', 'other.world.json')])
    expect((await chooseEditor(wanted, '--editor')).card.pid).toBe(other.child.pid);
  await expect(chooseEditor('third.world.json', '--editor')).rejects.toThrow('These are running');

  const { card } = await chooseEditor(world, '--editor');
  let answers = 0;
  const onResult = () => void (++answers === 2 && other.stop('SIGKILL'));
  const commands = 'world.play simulate; world.rate 1; world.wait 1000';
  await expect(runInEditor(card, commands, { onResult })).rejects.toThrow('gave no answer');
  await other.ended;
  const { editors, notes } = await findEditors();
  expect(editors.map(({ card }) => card.pid)).toEqual([process.pid]);
  expect(notes).toEqual([expect.stringMatching(`${other.child.pid} has ended`)]);
  expect(existsSync(card.socket)).toBe(false);
  expect((await findEditors()).notes).toEqual([]);
});

test('an editor whose folder cannot be written says that it cannot be reached', async () => {
  process.env.KILN_HOME = scratch.write('a-file', '');
  expect((await editorHere()).warnings).toEqual([expect.stringContaining('cannot reach')]);
});
