import { spawnSync } from 'node:child_process';
import { chmodSync, lstatSync, readdirSync, rmSync, statSync, symlinkSync } from 'node:fs';

import { afterEach, beforeEach, expect, test, vi } from 'vitest';

import { runCommands } from '../../src/main/commands/run';
import { Host } from '../../src/main/host';
import { useScratchHome } from '../support/editing';
import { KILN, scratchFolder } from '../support/kiln';

const TEXT = `{
  "kiln": 1, // the format
  "creations": { "ball": { "cell": 0.5, "shapes": [{ "shape": "sphere", "radius": 1 }] } },
  "placements": [
    { "id": 1, "creation": "ball", "scale": 2 }
  ]
}
`;
const scaled = (scale, text = TEXT) => text.replace('"scale": 2', `"scale": ${scale}`);
const eventually = (check) => vi.waitFor(check, { timeout: 30_000 });
const onPosix = test.skipIf(process.platform === 'win32');

let scratch, host;
useScratchHome({ beforeEach, afterEach });
beforeEach(() => {
  scratch = scratchFolder();
});
afterEach(async () => {
  await host?.close();
  scratch.remove();
});

const write = (text) => scratch.write('w.world.json', text);
const read = (name = 'w.world.json') => String(scratch.read(name));
const run = async (text) =>
  (await runCommands(text, { host, strict: true, viewless: true })).at(-1);
const scale = () => host.world.placed[0].entry.scale;
async function open(path = write(TEXT), watch = true) {
  host = await Host.open(path, { watch, threads: 1 });
}

test.each([
  ['a byte-order mark', `\uFEFF${TEXT}`],
  ['CRLF', TEXT.replaceAll('\n', '\r\n')],
  ['CR', TEXT.replaceAll('\n', '\r')],
  ['tabs', TEXT.replaceAll('  ', '\t')],
  ['trailing commas', TEXT.replace('2 }', '2, },')],
  ['no last line break', TEXT.trimEnd()],
])('kiln run saves a file with %s as it found it', (_name, text) => {
  const { status, stderr } = scratch.kiln([
    'run',
    write(text),
    '-c',
    'world.set 1 scale 3; world.save',
  ]);
  expect([status, stderr]).toEqual([0, '']);
  expect(read()).toBe(scaled(3, text));
  expect(readdirSync(process.env.KILN_HOME)).toEqual([]);
});

onPosix('a link stays a link, and its file keeps its mode', async () => {
  chmodSync(write(TEXT), 0o640);
  symlinkSync('w.world.json', scratch.path('link.json'));
  await open(scratch.path('link.json'));
  await run('world.set 1 scale 3; world.save');
  expect(lstatSync(scratch.path('link.json')).isSymbolicLink()).toBe(true);
  expect([read(), statSync(scratch.path('w.world.json')).mode & 0o777]).toEqual([scaled(3), 0o640]);
});

onPosix('a write that runs out of room halfway leaves the file as it was', () => {
  const text = `${TEXT}// ${'long '.repeat(2000)}`;
  // A limit on the size of files cuts a write short as a full disk does, but sends a signal too.
  const node = [process.execPath, '--import', 'data:text/javascript,process.on("SIGXFSZ",()=>{})'];
  const kiln = [KILN, 'run', write(text), '-c', 'world.set 1 scale 3; world.save'];
  const limited = ['-c', 'ulimit -f 2; exec "$@"', 'sh', ...node, ...kiln];
  const { status, stderr } = spawnSync('sh', limited, { encoding: 'utf8' });
  expect([status, stderr]).toEqual([
    1,
    expect.stringContaining('cannot be written: file too large'),
  ]);
  expect([read(), readdirSync(scratch.folder)]).toEqual([text, ['w.world.json']]);
});

test('a read-only file is refused, and the edits can be saved elsewhere', async () => {
  await open();
  chmodSync(host.world.path, 0o444);
  expect((await run('world.set 1 scale 3; world.save')).text).toContain('it is read-only');
  expect(host.status).toMatchObject({ dirty: true, prompt: { kind: 'save-failed' } });
  await run(`world.save '${scratch.path('copy.json')}'`);
  expect(host.status).toMatchObject({ dirty: false, prompt: undefined, title: 'copy.json' });
  expect([read(), read('copy.json')]).toEqual([TEXT, scaled(3)]);
  scratch.write('copy.json', scaled(4));
  await eventually(() => expect(scale()).toBe(4));
});

test('an edit made while the file is being written stays unsaved', async () => {
  await open();
  await run('world.set 1 scale 3');
  const text = host.edited.text.bind(host.edited);
  vi.spyOn(host.edited, 'text').mockImplementationOnce(() => {
    queueMicrotask(() => void run('world.set 1 scale 4'));
    return text();
  });
  await host.save();
  expect([read(), scale(), host.status.dirty]).toEqual([scaled(3), 4, true]);
  await run('world.undo');
  expect(host.status.dirty).toBe(false);
});

test("another program's save is an undo step, and Kiln's own is none", async () => {
  await open();
  await run('world.set 1 scale 3; world.save');
  write(`// theirs\n${scaled(4)}`);
  await eventually(() => expect(scale()).toBe(4));
  expect(host.status).toMatchObject({ dirty: false, conflict: false });
  expect(host.edited.history.done).toHaveLength(2);
  await run('world.undo; world.save');
  expect(read()).toBe(scaled(3));
});

test.each([
  ['mine', 3],
  ['theirs', 4],
])('a change under unsaved edits is a conflict until "world.resolve %s"', async (winner, kept) => {
  await open();
  await run('world.set 1 scale 3');
  write(scaled(4));
  await eventually(() => expect(host.status.conflict).toBe(true));
  expect((await run('world.save')).text).toContain('another program has changed it');
  expect([scale(), read(), host.status.prompt]).toEqual([3, scaled(4), undefined]);
  await run(`world.resolve ${winner}`);
  expect([scale(), read()]).toEqual([kept, scaled(kept)]);
  expect(host.status).toMatchObject({ dirty: false, conflict: false });
  await run('world.undo');
  expect(scale()).toBe(kept - 1);
});

test('a save notices a change that no watcher saw, and writes a deleted file again', async () => {
  await open(write(TEXT), false);
  write('{ "half typed');
  expect((await run('world.set 1 scale 3; world.save')).ok).toBe(false);
  rmSync(host.world.path);
  await run('world.save');
  expect(read()).toBe(scaled(3));
});

test('a world whose file is deleted is unsaved, until the file is back', async () => {
  await open();
  rmSync(host.world.path);
  await eventually(() => expect(host.status.dirty).toBe(true));
  expect((await run('world.new prop')).ok).toBe(false);
  write(scaled(5));
  await eventually(() => expect(scale()).toBe(5));
  expect(host.status).toMatchObject({ dirty: false, conflict: false });
});

test('opening and reloading ask what to do with unsaved edits', async () => {
  await open();
  const other = scratch.write('other.json', scaled(7));
  await run('world.set 1 scale 3');
  expect((await run('world.reload')).text).toContain('has unsaved edits');
  expect((await run(`world.open '${other}'`)).text).toContain('"save" or "discard"');
  expect(host.status.prompt).toEqual({
    kind: 'unsaved',
    next: `world.open ${JSON.stringify(other)}`,
  });
  expect((await run(`world.open '${other}x' discard`)).ok).toBe(false);
  expect(scale()).toBe(3);
  await run('world.reload discard');
  expect(scale()).toBe(2);
  await run(`world.undo; world.open '${other}' save`);
  expect([scale(), read(), host.status.undo]).toEqual([7, scaled(3), undefined]);
});
