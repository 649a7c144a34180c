import { spawn } from 'node:child_process';
import { once } from 'node:events';

import { afterAll, expect, test } from 'vitest';

import { KILN, oneCreation, scratchFolder } from '../support/kiln';

const scratch = scratchFolder();
const { kiln } = scratch;
afterAll(scratch.remove);
scratch.write('w.json', oneCreation(0.25, { shape: 'box', size: [1, 1, 1] }));

test.each([
  [['check']],
  [['exprot', 'w.json']],
  [['chek']],
  [['w.json', 'w.json']],
  [['check', 'w.json', 'w.json']],
  [['export', 'w.json']],
  [['export', 'w.json', '-o', 'a.stl', '--units', 'inch']],
  [['bake', 'w.json', '--cell', '0']],
  [['bake', 'w.json', '--threads', '1.5']],
  [['bake', 'w.json', '--sampler', 'abacus']],
  [['render', 'w.json', '-o', 'a.png', '--size', '99999x1']],
  [['run', 'w.json']],
])('%j is wrong usage', (args) => {
  expect(kiln(args)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/^error: /),
  });
});

test('a short name that is another word gets the choices, and no guess', () => {
  scratch.write('cube.json', oneCreation(0.25, { shape: 'cube' }));
  expect(kiln(['check', 'cube.json']).stderr).toContain('the choices are sphere, box,');
});

test('a misspelt command is named, whatever follows it', () => {
  expect(kiln(['exprot', 'w.json']).stderr).toContain('Did you mean "export"?');
});

test.each([
  [['check', 'missing.json'], 'missing.json: cannot be read: no such file or directory'],
  [['check', '.'], '.: cannot be read: it is not a file'],
  [['export', 'w.json', '-o', 'a.fbx'], 'a.fbx: Kiln writes .glb, .obj, .ply, .stl or .3mf files'],
  [
    ['export', 'w.json', '-o', 'nowhere/a.stl'],
    'nowhere/a.stl: cannot be written: no such file or directory',
  ],
  [
    ['export', 'w.json', '-o', 'a.stl', '--creation', 'solud'],
    'w.json: no creation is named "solud". Did you mean "solid"?',
  ],
  [
    ['render', 'w.json', '-o', 'a.png', '--camera', 'toString'],
    'w.json: no camera is named "toString"',
  ],
  [['serve', 'missing.json'], 'missing.json: cannot be read'],
])('%j is refused in one line', (args, message) => {
  const { status, stderr } = kiln(args);
  expect([status, stderr.split('\n').length]).toEqual([1, 2]);
  expect(stderr).toContain(message);
});

test('--json prints one value, for a success and for a refusal', () => {
  const json = (...args) => JSON.parse(kiln([...args, '--json']).stdout);
  expect(json('check', 'w.json')).toEqual({ valid: true, creations: 1, placements: 1 });
  expect(
    json('check', scratch.write('plane.json', oneCreation(1, { shape: 'plane' }))).error,
  ).toContain('unbounded');
  const baked = json('bake', 'w.json');
  expect(baked).toMatchObject({ triangles: 192, chunksBaked: 8, chunksReused: 0 });
  expect(baked.contourMs > 0 && baked.totalMs > baked.contourMs && baked.peakRssBytes > 1e7).toBe(
    true,
  );
  expect(json('run', 'w.json', '-c', 'world.wait bakes; world.budget')).toMatchObject([
    { settled: true },
    { triangles: 192, creations: [{ name: 'solid', shapes: 1, lipschitz: 1 }] },
  ]);
});

test('run reads a script, and stops at the first command that fails', () => {
  scratch.write(
    'script.txt',
    '\uFEFF# a comment\r\nworld.wait ready\r\n\r\nworld.open missing.json\r\nhelp\r\n',
  );
  expect(kiln(['run', 'w.json', '--script', 'script.txt'])).toMatchObject({
    status: 1,
    stdout: 'settled\n',
  });
});

test('with no adapter, only a picture fails, and says what to install', () => {
  const noDriver = { KILN_SWIFTSHADER: scratch.folder, VK_DRIVER_FILES: scratch.path('none.json') };
  expect(kiln(['run', 'w.json', '-c', 'help; world.budget'], noDriver).status).toBe(0);
  if (process.platform !== 'linux') return;
  const { status, stderr } = kiln(['render', 'w.json', '-o', 'a.png'], noDriver);
  expect([status, stderr]).toEqual([
    1,
    expect.stringContaining('no WebGPU adapter was found. Install a Vulkan driver'),
  ]);
});

test.runIf(process.platform === 'linux')(
  'with no display, kiln serves the editor and prints its address',
  async () => {
    const env = { ...process.env, DISPLAY: '', WAYLAND_DISPLAY: '' };
    const child = spawn(process.execPath, [KILN, scratch.path('w.json')], { env });
    const [address] = await once(child.stdout, 'data');
    const page = await (await fetch(String(address).trim())).text();
    child.kill();
    expect(page).toContain('<title>Kiln</title>');
    expect(await once(child, 'exit')).toEqual([0, null]);
  },
);

test.each([
  [1000, false],
  [900_000, true],
])('an STL of a placement %d m out warns of float32: %s', (x, warns) => {
  const placements = [{ creation: 'solid', position: [x, 0, 0] }];
  scratch.write('far.json', { ...oneCreation(0.05, { shape: 'sphere', radius: 0.5 }), placements });
  const { status, stderr } = kiln(['export', 'far.json', '-o', 'far.stl']);
  expect([status, stderr.includes('float32')]).toEqual([0, warns]);
});

test('a solid outside its bounds is refused with a word about them', () => {
  const shapes = [{ shape: 'sphere', radius: 1 }];
  const bounds = { min: [5, 5, 5], max: [6, 6, 6] };
  scratch.write('outside.json', { creations: { solid: { shapes, bounds } } });
  expect(kiln(['bake', 'outside.json']).stderr).toMatch(/empty.*`bounds`/);
});
