import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import fc from 'fast-check';
import { decode } from 'fast-png';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';

import { LONGEST_ANSWER } from '../../src/cli/mcp/desk';
import { formatHelp } from '../../src/cli/mcp/format-help';
import { reduced } from '../../src/cli/mcp/images';
import { summaryOf, summaryOfAll } from '../../src/cli/mcp/summary';
import { COMMANDS } from '../../src/main/commands/table';
import { offerControl } from '../../src/main/control/server';
import { Host } from '../../src/main/host';
import { MODIFIERS, SHAPES } from '../../src/shared/field/registry';
import { KILN, pixelOf, scratchFolder } from '../support/kiln';

const scratch = scratchFolder();
const home = scratch.path('home');
const DEAR_FEATURES = ['shadows', 'indirect', 'ao', 'exposure', 'temporal', 'bloom'];
const BLOCK = {
  materials: { paint: { color: '#d02020' } },
  creations: {
    block: {
      cell: 0.25,
      shapes: [{ id: 'box', shape: 'box', size: [2, 2, 2], material: 'paint' }],
    },
  },
  cameras: { main: { position: [0, 0, 6], target: [0, 0, 0], fov: 40 } },
  sky: { type: 'uniform', luminance: 5000 },
  render: Object.fromEntries(DEAR_FEATURES.map((name) => [name, { enabled: false }])),
};

async function connected(...args) {
  const client = new Client({ name: 'test', version: '1' });
  /** Any line of standard output that is not the protocol's is one. */
  const faults = [];
  client.onerror = (error) => faults.push(error.message);
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [KILN, 'mcp', '--threads', '1', ...args],
    cwd: scratch.folder,
    env: { ...process.env, KILN_HOME: home },
    stderr: 'ignore',
  });
  await client.connect(transport);
  const call = async (name, input = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input }, undefined, {
      timeout: 100_000,
    });
    const images = content.slice(1).map(({ data }) => decode(Buffer.from(data, 'base64')));
    return { text: content[0].text, isError, images };
  };
  return { client, faults, call };
}

const refusal = (text) => ({ isError: true, text: expect.stringContaining(text), images: [] });

let agent;
beforeAll(async () => void (agent = await connected()));
afterAll(async () => {
  await agent.client.close();
  scratch.remove();
  expect(agent.faults).toEqual([]);
});

test('the tools, every command and the format can be read with no world open', async () => {
  const { client, call } = agent;
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name).join(' ')).toBe(
    'start attach help schema run edit query capture stop',
  );
  expect((await call('help')).text.split('\n')).toHaveLength(COMMANDS.length);
  expect((await call('help', { command: 'world.undo' })).text).toContain('Undoes');
  expect((await call('schema', { topic: 'torus' })).text).toMatch(/In m\. \*\/\s+tube: number/);
  expect(await call('schema', { topic: 'tours' })).toEqual(refusal('"torus"'));
  expect(await call('run', { commands: 'help' })).toEqual(refusal('no world is open'));
  expect(await call('start', { world: 'missing.world.json' })).toEqual(refusal('cannot be read'));
  expect(await call('start', { wrold: 'a' })).toEqual(refusal('wrold'));
  expect(await formatHelp('blend')).toContain('"subtract"');
  for (const { name } of [...SHAPES, ...MODIFIERS])
    expect(await formatHelp(name)).toContain(JSON.stringify(name));
});

test('an agent starts a world, edits it, asks, looks, and stops', async () => {
  const { call } = agent;
  const path = scratch.write('block.world.json', BLOCK);
  const started = await call('start', { world: 'block.world.json', size: '48x32', quality: 'low' });
  expect(started.text).toContain('1 creation: "block"');

  const resize = (value) => [{ op: 'replace', path: '/creations/block/shapes/0/size/2', value }];
  expect(await call('edit', { patch: resize(-1) })).toEqual(refusal('/shapes/0/size/2'));
  const paint = { op: 'replace', path: '/materials/paint/color', value: '#2030d0' };
  expect((await call('edit', { patch: [...resize(4), paint] })).text).toContain('unsaved edits');
  const asked = await call('query', {
    get: ['box'],
    points: [[0, 0, 5]],
    rays: [{ origin: [0, 9, 0], direction: [0, 1, 0] }],
  });
  expect(asked.text.split('\n').map((line) => JSON.parse(line))).toMatchObject([
    { size: [2, 2, 4] },
    { distance: 3, material: 'paint' },
    null,
  ]);

  const [still] = (await call('capture', { camera: 'main' })).images;
  const [red, , blue] = pixelOf(still, 24, 16);
  expect([still.width, still.height]).toEqual([48, 32]);
  expect(blue).toBeGreaterThan(red + 50);
  const burst = await call('capture', { frames: 2 });
  expect(burst.images.map(({ width }) => width)).toEqual([48, 48]);
  expect(burst.text).toMatch(/^frame-001\.png.*\nframe-002\.png: \d+ pixels? changed/);

  const failed = await call('run', {
    commands: 'world.get box size; world.get nothing; world.save',
  });
  expect(failed).toEqual(refusal('[2,2,4]\n'));
  for (const [tool, input] of [['stop'], ['start', { world: path }]])
    expect(await call(tool, input)).toEqual(refusal('unsaved edits'));
  expect((await call('stop', { unsaved: 'save' })).isError).toBe(false);
  expect(JSON.parse(readFileSync(path, 'utf8')).materials.paint.color).toBe('#2030d0');
  expect(await call('start', { world: path, template: 'prop' })).toEqual(refusal('already exists'));
});

test("an agent works in the user's editor, and gets a summary of a long answer", async () => {
  const { call } = agent;
  process.env.KILN_HOME = home;
  expect(await call('attach')).toEqual(refusal('no editor is running'));
  const placements = Array.from({ length: 2000 }, (_, id) => ({ id, creation: 'block' }));
  const world = scratch.write('many.world.json', { ...BLOCK, placements });
  const host = await Host.open(world, { threads: 1, cache: false });
  const control = await offerControl(host, expect.unreachable);
  onTestFinished(() => (control.close(), host.close()));

  expect((await call('attach')).text).toContain('2,000 visible placements');
  const { text } = await call('query', { get: [''] });
  const [summary, note] = text.split('\n');
  expect(text.length).toBeLessThanOrEqual(LONGEST_ANSWER);
  expect(JSON.parse(summary).creations).toEqual(BLOCK.creations);
  expect(JSON.parse(summary).placements.at(-1)).toBe('… 1,968 more items');
  const whole = JSON.parse(readFileSync(note.split(' characters in ')[1], 'utf8'));
  expect(whole.placements).toEqual(placements);

  await call('edit', { patch: [{ op: 'remove', path: '/placements/0' }], label: 'Thin out' });
  expect((await call('stop', { unsaved: 'discard' })).text).toContain('stays open');
  expect(host.status).toMatchObject({ dirty: true, undo: 'Thin out' });
});

test('calls that are piped in are answered in order before the server ends', () => {
  const clientInfo = { name: 'pipe', version: '1' };
  const input = [
    ['initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo }],
    ['tools/call', { name: 'schema', arguments: { topic: 'box' } }],
    ['tools/call', { name: 'stop', arguments: {} }],
  ].map(([method, params], id) => `${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
  const { status, stdout } = spawnSync(process.execPath, [KILN, 'mcp'], {
    input: input.join('not JSON\n'),
    encoding: 'utf8',
  });
  const ids = stdout.split('\n').map((line) => line && JSON.parse(line).id);
  expect([status, ids]).toEqual([0, [0, 1, 2, '']]);
});

test('an agent that goes away leaves its unsaved edits for the editor to offer', async () => {
  const { client, call } = await connected();
  await call('start', { world: 'new.world.json', template: 'prop' });
  await call('run', { commands: 'world.rename /creations/prop vase' });
  await client.close();
  expect(existsSync(scratch.path('new.world.json'))).toBe(true);

  process.env.KILN_HOME = home;
  const host = await Host.open(scratch.path('new.world.json'), {
    watch: true,
    cell: 0.1,
    threads: 1,
  });
  onTestFinished(() => host.close('discard'));
  expect(await host.recover('restore')).toMatchObject({ fileChanged: false });
  expect(Object.keys(host.world.document.creations)).toEqual(['vase']);
});

test('a summary fits, keeps JSON as JSON, and keeps short answers whole', () => {
  const long = fc.oneof(
    fc.json({ maxDepth: 4, size: 'large' }),
    fc.string({ unit: fc.constantFrom('a', '\n', '😀'), size: 'xlarge' }),
  );
  fc.assert(
    fc.property(long, fc.integer({ min: 100, max: 900 }), (text, most) => {
      const summary = summaryOf(text, most);
      expect(summary.length).toBeLessThanOrEqual(most);
      expect(summary).not.toMatch(/\p{Cs}/u);
      if (/^[[{]/.test(text)) JSON.parse(summary);
      const all = summaryOfAll([text, 'short', text], 500 + most);
      expect(all.length).toBeLessThanOrEqual(500 + most);
      expect(all).toContain('\nshort\n');
    }),
    { seed: 3, numRuns: 100 },
  );
  const lines = Array.from({ length: 1000 }, (_, i) => `line ${i}`).join('\n');
  expect(summaryOf(lines, 100)).toMatch(
    /^line 0\n[^]*… 99\d lines \(.*\) left out …\n[^]*line 999$/,
  );
});

test('a reduced image has the mean of each square, also of the part of one at its edge', () => {
  const data = [10, 20, 90, 30, 40, 110].flatMap((value) => [value, 0, 255, 255]);
  const image = reduced({ width: 3, height: 2, channels: 4, data }, 2);
  expect([image.width, image.height, ...image.data]).toEqual([2, 1, 25, 0, 255, 100, 0, 255]);
});
