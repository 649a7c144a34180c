/** The built shell against a stand-in for Electron, whose binary only the `electron` Playwright project needs. */
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

import { afterAll, expect, test } from 'vitest';

import { chooseEditor, runInEditor } from '../../src/main/control/client';
import { readCards } from '../../src/main/control/registry';
import { scratchFolder } from '../support/kiln';
import { eventually, running } from '../support/running';

const scratch = scratchFolder();
afterAll(scratch.remove);

const standIn = JSON.stringify(pathToFileURL('test/ship/stand-in-electron.js'));
const hook = `export const resolve = (name, context, next) => next(name === 'electron' ? ${standIn} : name, context);`;
const hooks = JSON.stringify(pathToFileURL(scratch.write('hook.mjs', hook)));
const register = scratch.write('register.mjs', `(await import('node:module')).register(${hooks});`);

const [first, second] = ['a b', 'second'].map((name) =>
  scratch.write(`${name}.world.json`, { creations: {} }),
);

function shell(args, env = {}) {
  const program = running(
    ['--import', pathToFileURL(register).href, resolve('out/main/shell.js'), ...args],
    {
      cwd: scratch.folder,
      env: { ...process.env, ...env },
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    },
  );
  const calls = [];
  program.child.on('message', (call) => calls.push(call));
  const callsOf = (name) => calls.filter((call) => call.name === name).map(({ args }) => args);
  return {
    ...program,
    callsOf,
    opened: () => eventually(() => callsOf('loadURL')).toEqual([['kiln://editor/']]),
    async does(...deed) {
      const { length } = callsOf('done');
      program.child.send(deed);
      await eventually(() => callsOf('done').length).toBe(length + 1);
      return callsOf('done').at(-1)[0];
    },
  };
}

const editor = () => chooseEditor(undefined, '');
const openWorld = async () => (await editor()).world;
const run = async (text) => runInEditor((await editor()).card, text);

test('the desktop opens worlds in one window, and no edit is lost on the way', async () => {
  const kiln = shell(['--some-switch=x.json', pathToFileURL(first).href]);
  await kiln.opened();
  expect(await openWorld()).toBe(first);

  await kiln.does('app', 'second-instance', [], '/', { world: second });
  await eventually(openWorld).toBe(second);
  expect(kiln.callsOf('focus')).toHaveLength(1);
  expect(await kiln.does('app', 'open-file', scratch.write('broken.json', '{'))).toBe(true);
  await eventually(() => kiln.callsOf('messageBox').at(-1)?.[0].detail).toContain('broken.json:1');

  await run('world.add material clay');
  await kiln.does('app', 'open-file', first);
  await run('world.wait ready');
  expect(await openWorld()).toBe(second);
  expect(kiln.callsOf('messageBox')).toHaveLength(1);

  await kiln.does('press', 'Reload');
  await kiln.does('page', 'render-process-gone', {}, { reason: 'oom' });
  await eventually(() => kiln.callsOf('loadURL')).toHaveLength(2);

  await kiln.does('press', 'Cancel');
  await kiln.does('close');
  expect((await run('world.status'))[0].data.dirty).toBe(true);
  await kiln.does('press', 'Save');
  kiln.child.send(['close']);
  expect(await kiln.ended).toBe(0);
  expect(readFileSync(second, 'utf8')).toContain('clay');
  expect(await readCards()).toEqual([]);
});

test('a second instance hands over its world, and opens no window', async () => {
  const kiln = shell(['a b.world.json'], { IS_SECOND: '1' });
  expect(await kiln.ended).toBe(0);
  await eventually(() => kiln.callsOf('lock')).toEqual([[{ world: first }]]);
  expect(kiln.callsOf('window')).toEqual([]);
});

test('a file that the Finder names before the start opens, in a page that is confined', async () => {
  const kiln = shell([], { EARLY_FILE: second });
  await kiln.opened();
  expect(await openWorld()).toBe(second);

  expect(kiln.callsOf('window')[0][0].webPreferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
  });
  expect(await kiln.does('openWindow')).toEqual({ action: 'deny' });
  expect(await kiln.does('permits', 'pointerLock')).toEqual([true, true]);
  expect(await kiln.does('permits', 'media')).toEqual([false, false]);
  for (const [url, isStopped] of [
    ['kiln://editor/', false],
    ['kiln://other/', true],
  ])
    expect(await kiln.does('page', 'will-navigate', { url })).toBe(isStopped);

  for (const frame of [
    null,
    { url: 'kiln://editor.other/', parent: null },
    { url: 'kiln://editor/', parent: {} },
  ])
    await kiln.does('ipc', 'kiln:port', frame);
  expect(kiln.callsOf('postMessage')).toEqual([]);
  await kiln.does('ipc', 'kiln:port', { url: 'kiln://editor/', parent: null });
  expect(kiln.callsOf('postMessage')).toHaveLength(1);

  expect(await kiln.does('fetch', 'kiln://editor/')).toMatchObject({
    status: 200,
    'content-type': 'text/html',
    'content-security-policy': expect.stringContaining("script-src 'self'"),
  });
  for (const url of ['kiln://editor/..%2Fmain%2Fkiln.js', 'kiln://other/', 'kiln://editor/none.js'])
    expect((await kiln.does('fetch', url)).status).toBe(404);
});
