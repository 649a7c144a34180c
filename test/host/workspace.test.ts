import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { afterEach, beforeEach, expect, test } from 'vitest';

import { runCommands } from '../../src/main/commands/run';
import { Host } from '../../src/main/host';
import { workspaceApi } from '../../src/main/workspace';
import { TEMPLATES } from '../../src/shared/protocol/workspace';
import { useScratchHome } from '../support/editing';
import { oneCreation, readStl, scratchFolder } from '../support/kiln';
import { measure } from '../support/measure';

useScratchHome({ beforeEach, afterEach });

let scratch, host, first;
const open = async () => (host = await Host.open(first, { threads: 1, watch: true }));
const run = async (text) =>
  (await runCommands(text, { host, strict: true, viewless: true })).at(-1);
beforeEach(async () => {
  scratch = scratchFolder();
  first = scratch.write('w.world.json', oneCreation(0.25, { shape: 'box', size: [1, 2, 1] }));
  await open();
});
afterEach(async () => {
  await host.close();
  scratch.remove();
});

test.each(TEMPLATES)('the %s template bakes with no problems', async (template) => {
  expect(await run(`world.new ${template}; world.wait bakes`)).toMatchObject({ ok: true });
  expect(host.status).toMatchObject({ untitled: true, dirty: false, problems: [] });
});

test('an untitled world asks for a name, and what waited for the save goes on', async () => {
  await run('world.new print; world.units in');
  expect((await run('world.new prop')).ok).toBe(false);
  expect(host.status.prompt).toEqual({ kind: 'unsaved', next: 'world.new prop' });
  expect((await run('world.new prop save')).text).toContain('no file yet');
  expect(host.status.prompt).toEqual({ kind: 'unnamed', next: 'world.new prop' });
  await run(`world.save '${scratch.path('part.world.json')}'`);
  expect(host.status).toMatchObject({ untitled: false, dirty: false, title: 'part.world.json' });
  expect(String(scratch.read('part.world.json'))).toContain('"units": "in"');
});

test('work in an untitled world is offered by the next one', async () => {
  await run('world.new print; world.rename /creations/part hinge');
  await host.close();
  await open();
  expect((await workspaceApi(host).beginnings()).untitledWork).toBe(true);
  expect((await run('world.new prop; world.recover; world.creations')).data).toEqual(['hinge']);
});

test('the clipboard carries a placement, with its creation, into another world', async () => {
  await run(`world.new print; world.copy 1; world.open '${first}'; world.paste`);
  expect(host.edited.written).toMatchObject({
    materials: { filament: {} },
    placements: [
      { id: 1, creation: 'solid' },
      { id: 2, creation: 'part' },
    ],
  });
});

test('recent worlds are listed once, the latest first, and a broken list is ignored', async () => {
  const recent = async () => (await workspaceApi(host).beginnings()).recent;
  const second = scratch.write('second.json', { creations: {} });
  await run(`world.open '${second}'; world.new prop; world.open '${first}'`);
  expect(await recent()).toEqual([first, second]);
  rmSync(second);
  expect(await recent()).toEqual([first]);
  for (const broken of ['[1, 2', '{"a": 1}']) {
    writeFileSync(join(process.env.KILN_HOME, 'recent.json'), broken);
    expect(await recent()).toEqual([]);
  }
});

test('an export takes options', async () => {
  const exported = (options) => run(`world.export '${scratch.path('a.stl')}' ${options}`);
  await run('world.duplicate 1; world.add creation spare');
  expect((await exported('{"units": "m", "up": "y", "creation": "solid"}')).ok).toBe(true);
  expect(measure(readStl(scratch.read('a.stl')))).toMatchObject({
    faults: [],
    volume: expect.closeTo(2, 5),
  });
  expect((await exported('{"unit": "m"}')).text).toContain('Did you mean "units"?');
  expect((await exported('{"creation": "spare"}')).text).toContain('the result is empty');
});
