import { Worker } from 'node:worker_threads';

import { afterEach, beforeEach, expect, test, vi } from 'vitest';

import { runCommands } from '../../src/main/commands/run';
import { DocumentFeed } from '../../src/main/edit/document-feed';
import { EditorLink } from '../../src/main/edit/editor-link';
import { Host } from '../../src/main/host';
import { updatedMirror } from '../../src/shared/protocol/edits';
import { MOST_SELECTED_LISTED } from '../../src/shared/protocol/status';
import { oneCreation, scratchFolder } from '../support/kiln';

const WORLD = oneCreation(0.25, { id: 'ball', shape: 'sphere', radius: 1 });
const moveTo = (x) => [{ op: 'set', path: ['placements', 0, 'position'], value: [x, 0, 0] }];

let scratch, host;
beforeEach(async () => {
  scratch = scratchFolder();
  host = await Host.open(scratch.write('w.world.json', WORLD), { threads: 1 });
});
afterEach(async () => {
  await host.close();
  scratch.remove();
});

const run = async (text) =>
  (await runCommands(text, { host, strict: true, viewless: true })).at(-1);
const x = () => host.world.placed[0].toWorld.origin[0];

test('a gesture is one step, and each preview starts from where it began', () => {
  const { api } = new EditorLink(host);
  api.begin('Drag');
  for (let i = 1; i <= 3; i++)
    api.preview([
      ...moveTo(i),
      { op: 'insert', path: ['placements', 1], value: { creation: 'solid' } },
    ]);
  expect(() => api.preview(moveTo(1e9))).toThrow('must be at most');
  expect(() => host.edit('Move', moveTo(9))).toThrow('"Drag" is under way');
  expect([x(), host.world.placed.map(({ id }) => id)]).toEqual([3, [1, 2]]);
  expect([host.status.dirty, api.text()]).toEqual([false, String(scratch.read('w.world.json'))]);
  api.commit();
  expect(host.status).toMatchObject({ dirty: true, undo: 'Drag', creations: [{ placements: 2 }] });
  host.edited.undo();
  expect(host.status).toMatchObject({ dirty: false, undo: undefined, redo: 'Drag' });
});

test("a dropped connection cancels its own gesture, and not another's", () => {
  const [first, second] = [new EditorLink(host), new EditorLink(host)];
  first.api.begin('Drag');
  first.api.preview(moveTo(1));
  second.api.begin('Drag');
  second.api.preview(moveTo(2));
  expect(() => first.api.commit()).toThrow('was cancelled');
  first.close();
  expect(x()).toBe(2);
  second.close();
  expect([x(), host.status.undo]).toEqual([0, undefined]);
});

test('a mirror gets the document once for each world, and then only ops', async () => {
  const [feed, { api }] = [new DocumentFeed(host), new EditorLink(host)];
  let mirror;
  const catchUp = () => {
    const update = structuredClone(feed.next());
    mirror = updatedMirror(mirror, update);
    expect(mirror).toEqual({ document: host.edited.written, selection: host.edited.selection });
    expect(feed.next()).toBeUndefined();
    return Object.keys(update);
  };
  expect(catchUp()).toContain('document');
  api.begin('Drag');
  api.preview(moveTo(1));
  api.preview(moveTo(2));
  expect(catchUp()).toEqual(['ops']);
  api.cancel();
  api.select({ placements: [1], nodes: [{ creation: 'solid', path: ['shapes', 0] }] });
  expect(catchUp()).toEqual(['ops', 'selection']);
  expect(api.replaceText(api.text().replace('0.25', '0.5'))).toEqual([]);
  expect(catchUp()).toEqual(['ops']);
  await run(`world.remove 1; world.open '${scratch.write('b.json', { creations: {} })}' discard`);
  expect(catchUp()).toContain('document');
  feed.close();
  expect(host.listenerCount('ops')).toBe(0);
});

test('a text with faults gives their places, and changes nothing', () => {
  const { api } = new EditorLink(host);
  const { world } = host;
  expect(api.replaceText('{"kiln": 1,\n  "creations": []}')).toEqual([
    { line: 2, column: 3, message: '/creations: must be an object in { }, not a list of 0' },
  ]);
  expect(api.replaceText('{\n"kiln" 1}')).toMatchObject([{ line: 2, column: 8 }]);
  expect(host.world).toBe(world);
});

test('the status stays small however much is selected', () => {
  const placements = Array.from({ length: 1000 }, (_, id) => ({ id, creation: 'solid' }));
  host.edit('Scatter', [{ op: 'set', path: ['placements'], value: placements }]);
  host.edited.select({ placements: placements.map(({ id }) => id), nodes: [] });
  expect(host.status.selection.count).toBe(1000);
  expect(host.status.selection.placements).toHaveLength(MOST_SELECTED_LISTED);
});

test('an edit turns only the nodes that it changed into JSON for the bake', async () => {
  await run('world.duplicate ball /creations/solid/shapes/0; world.duplicate /creations/solid');
  const stringify = vi.spyOn(JSON, 'stringify');
  host.edit('Grow', [{ op: 'set', path: ['creations', 'solid', 'shapes', 1, 'radius'], value: 2 }]);
  const nodes = stringify.mock.results.flatMap(({ value }) => value.match(/"radius":\d/g) ?? []);
  stringify.mockRestore();
  expect(nodes).toEqual(['"radius":2']);
});

test.each([
  ['cancelled', 'world.set /creations/solid cell 0.003; world.cancel', []],
  ['refused', 'world.add shape solid {"shape": "plane"}', ['error']],
])(
  'after a %s bake the status counts the mesh that stands in',
  async (state, commands, severities) => {
    await host.bakery.settled();
    const [{ triangles }] = host.status.creations;
    await run(commands);
    await host.bakery.settled();
    await run('world.move 1 [1, 0, 0]');
    expect(host.status.creations).toMatchObject([{ state, triangles }]);
    expect(host.status.problems.map(({ severity }) => severity)).toEqual(severities);
    for (const command of ['world.wait bakes', `world.export '${scratch.path('a.stl')}'`])
      expect(await run(command)).toEqual({
        ok: false,
        text: expect.stringContaining('creation "solid"'),
      });
    expect((await run('world.bake')).text).toBe('baking');
  },
);

test('a bake thread that crashes loses no edit, and the bake can be run again', async () => {
  await host.bakery.settled();
  const post = vi.spyOn(Worker.prototype, 'postMessage').mockImplementationOnce(function () {
    void this.terminate();
    queueMicrotask(() => this.emit('error', new Error('out of memory')));
  });
  await run('world.set ball radius 2');
  await host.bakery.settled();
  expect(post).toHaveBeenCalled();
  post.mockRestore();
  expect(host.status).toMatchObject({ dirty: true, undo: 'Set radius of sphere "ball"' });
  expect(await run('world.bake; world.wait bakes; world.get ball radius')).toMatchObject({
    data: 2,
  });
  expect(host.status).toMatchObject({ creations: [{ state: 'baked' }], problems: [] });
});
