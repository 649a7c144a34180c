import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

import { afterEach, beforeEach, expect, test } from 'vitest';

import { recoveryFolder } from '../../src/main/edit/journal-file';
import { findLeftWork } from '../../src/main/edit/recovery';
import { WorldFile } from '../../src/main/edit/world-file';
import { Host } from '../../src/main/host';
import { readWorld } from '../../src/shared/document/read';
import { seeded, servedHost, useScratchHome } from '../support/editing';
import { scratchFolder } from '../support/kiln';

const TEXT = '{\n  "kiln": 1, // mine\n  "creations": {},\n  "materials": {}\n}\n';

let scratch, path, hosts;
useScratchHome({ beforeEach, afterEach });
beforeEach(() => {
  scratch = scratchFolder();
  path = scratch.write('w.world.json', TEXT);
  hosts = [];
});
afterEach(async () => {
  for (const host of hosts) await host.close();
  scratch.remove();
});

async function open() {
  hosts.push(await Host.open(path, { watch: true, threads: 1 }));
  return hosts.at(-1);
}
const add = (host, name) =>
  host.edit('Add', [{ op: 'insert', path: ['materials', name], value: {} }]);
const namesIn = (text) => Object.keys(readWorld('w', text).materials);
const journals = () => readdirSync(recoveryFolder()).map((name) => join(recoveryFolder(), name));
const leftWork = (file = path) => findLeftWork(new WorldFile(file, readFileSync(file, 'utf8')));

async function leave(...names) {
  const host = await open();
  for (const name of names) add(host, name);
  await host.close();
}

test('unsaved work comes back with its comments, as a step that can be undone', async () => {
  const first = await open();
  add(first, 'a');
  first.edited.replaceText('Type', `// typed\n${first.edited.text()}`);
  add(first, 'b');
  add(first, 'c');
  first.edited.undo();
  await first.close();

  const second = await open();
  expect(second.status).toMatchObject({ dirty: false, recovery: { fileChanged: false } });
  await second.recover('restore');
  expect(second.edited.text()).toBe(first.edited.text());
  expect(second.status).toMatchObject({ dirty: true, recovery: undefined });
  expect(journals()).toHaveLength(1);
  second.edited.undo();
  expect([second.edited.text(), journals()]).toEqual([TEXT, []]);
});

test('work is offered after the file has changed, the latest first, until it is discarded', async () => {
  await leave('old');
  await delay(20);
  await leave('new');
  scratch.write('w.world.json', `// since\n${TEXT}`);
  const host = await open();
  expect(await host.recover('discard')).toMatchObject({ fileChanged: true });
  await host.recover('restore');
  expect(namesIn(host.edited.text())).toEqual(['old']);
  await expect(host.recover('restore')).rejects.toThrow('no work to recover');
});

test.each([
  ['recovered', (host) => host.recover('restore')],
  ['rewritten', (host) => host.edited.replaceText('Type', `// typed\n${host.edited.text()}`)],
])('a crash that leaves a %s journal beside its successor offers only that', async (kind, act) => {
  if (kind === 'recovered') await leave('a');
  const host = await open();
  if (kind === 'rewritten') add(host, 'a');
  const [earlier] = journals();
  const bytes = readFileSync(earlier);
  await act(host);
  add(host, 'b');
  await host.close();
  writeFileSync(earlier, bytes);
  expect((await leftWork()).map(({ text }) => namesIn(text))).toEqual([['a', 'b']]);
  expect(journals()).toHaveLength(1);
});

test('saving and discarding leave nothing behind', async () => {
  const host = await open();
  add(host, 'a');
  await host.save();
  expect(journals()).toEqual([]);
  add(host, 'b');
  await host.close('discard');
  expect(journals()).toEqual([]);
});

test('every truncation of a journal gives the edits that it holds whole, among stray files', async () => {
  await leave('a', 'ö', 'c');
  const [journal] = journals();
  const bytes = readFileSync(journal);
  const sibling = (mark) => journal.replace(/-[0-9a-f]+\.journal$/, `-${mark}.journal`);
  mkdirSync(sibling('0'));
  writeFileSync(sibling('1'), Buffer.alloc(500));
  writeFileSync(sibling('2'), String(bytes).replace('"kilnJournal":1', '"kilnJournal":2'));
  writeFileSync(join(recoveryFolder(), '.DS_Store'), 'x');

  for (let length = 0; length <= bytes.length; length++) {
    writeFileSync(journal, bytes.subarray(0, length));
    const lines = String(bytes.subarray(0, length + 1)).split('\n').length - 1;
    const found = (await leftWork()).map(({ text }) => namesIn(text));
    expect(found).toEqual(lines > 1 ? [['a', 'ö', 'c'].slice(0, lines - 1)] : []);
  }
  expect(journals()).toHaveLength(5);
});

test("a running editor's journal is not offered to another", async () => {
  const running = await servedHost(path);
  try {
    await running.remote.run('world.add material theirs');
    add(await open(), 'mine');
    expect((await open()).status.recovery).toBeUndefined();
  } finally {
    await running.kill();
  }
  expect((await leftWork()).map(({ text }) => namesIn(text))).toEqual([['theirs']]);
});

test('a journal that cannot be written is a warning, and is made whole by the next edit', async () => {
  const host = await open();
  add(host, 'a');
  rmSync(recoveryFolder(), { recursive: true });
  writeFileSync(recoveryFolder(), 'in the way');
  add(host, 'b');
  expect(host.status.problems).toEqual([
    { severity: 'warning', message: expect.stringContaining('A crash would lose your edits') },
  ]);
  rmSync(recoveryFolder());
  add(host, 'c');
  expect(host.status.problems).toEqual([]);
  await host.close();
  expect(namesIn((await leftWork())[0].text)).toEqual(['a', 'b', 'c']);
});

/** Each life takes over the work of the last, and is killed while it recovers, edits or saves. */
async function killRepeatedly(seed, lives) {
  const file = scratch.write(`${seed}.world.json`, TEXT);
  const [moments, choices] = [seeded(seed), seeded(seed + 1)];
  const acknowledged = [];
  for (let life = 0; life < lives; life++) {
    const { remote, kill } = await servedHost(file);
    const working = (async () => {
      await remote.run('world.recover');
      for (let i = 0; ; i++) {
        const name = `m${life}-${i}`;
        const [{ ok }] = await remote.run(`world.add material ${name}`);
        if (ok) acknowledged.push(name);
        const next = choices();
        if (next < 0.1) await remote.run('world.save');
        else if (next < 0.2)
          await remote.run(`world.set /materials/${name} metallic 1; world.undo`);
      }
    })().catch((error) => error.message);
    await delay(150 * moments());
    await kill();
    expect(await working).toContain('closed');
    const [work] = await leftWork(file);
    const text = work?.text ?? readFileSync(file, 'utf8');
    expect(namesIn(text)).toEqual(expect.arrayContaining(acknowledged));
    expect(text).toContain('// mine');
  }
  return acknowledged.length;
}

test('killing the host at 50 random moments loses no acknowledged edit', async () => {
  const counts = await Promise.all([
    killRepeatedly(123_456_789, 25),
    killRepeatedly(987_654_321, 25),
  ]);
  expect(Math.min(...counts)).toBeGreaterThan(0);
}, 600_000);
