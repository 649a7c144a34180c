import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { decode } from 'fast-png';
import { expect, test, vi } from 'vitest';

import { pixelOf } from '../support/kiln';
import { isPink, override, overrides, PINK, SMALL } from '../support/overrides';
import { differingPixels, openView, town } from '../support/view';

test.each([
  [
    'syntax',
    'display/tone.wgsl',
    'let excess = peak - rolled;',
    'let excess = ;',
    'Expected expression',
  ],
  ['a name', 'display/tone.wgsl', 'peak - rolled;', 'peak - roled;', 'roled'],
  [
    'a type, after letters of several bytes',
    'display/tone.wgsl',
    'let excess = peak',
    '/* é→😀 */ let excess: u32 = peak',
    'u32',
  ],
  [
    'a moved member',
    'view/view.wgsl',
    'struct View {',
    'struct View { extra: vec4f,',
    'the host has "eye" at byte 0',
  ],
  [
    'a member of another type',
    'shadow/maps.wgsl',
    'struct Shadows {',
    'struct Shadows { lights: array<ShadowedLight, 2>, maps: array<ShadowMap, 11>, lightCount: u32 }\nstruct Old {',
    'maps',
  ],
  ['a binding', 'display/present.wgsl', '@binding(73)', '@binding(7)', '@binding(73)'],
  [
    'a workgroup',
    'display/present.wgsl',
    '@workgroup_size(TILE, TILE)',
    '@workgroup_size(4, 4)',
    '8 × 8 × 1',
  ],
  [
    'an output that the target cannot take',
    'outline/hidden-parts.wgsl',
    '@vertex',
    '@fragment fn other() -> @location(0) u32 { return 1u; }\n@vertex',
    'entry point',
  ],
])(
  'a fault of %s keeps the picture, and is traced to its file and line',
  async (_name, file, from, to, cause) => {
    const { viewer, link, run } = await openView(town(4), SMALL);
    const before = await viewer.capture();
    const line = override(file, from, to);
    await expect(run('world.shaders.reload')).rejects.toThrow(cause);
    const { faults, recompiled } = link.shaders.status;
    expect(recompiled).toEqual([]);
    expect(faults.map((fault) => fault.file)).toEqual([file]);
    expect(Math.abs(faults[0].line - line)).toBeLessThanOrEqual(cause === 'entry point' ? 1 : 0);
    expect(differingPixels(await viewer.capture(), before)).toBe(0);
  },
);

test('programs that share a file take its change together or not at all, and others go on', async () => {
  const { viewer, link, run } = await openView(town(4), SMALL);
  override('raster/corner.wgsl', '  position: vec3f,', '  place: vec3f,');
  override(...PINK);
  await expect(run('world.shaders.reload')).rejects.toThrow('raster/section.wgsl:');
  expect(link.shaders.status.kept).toEqual([
    'glass/raster.wgsl',
    'raster/discarding.wgsl',
    'raster/raster.wgsl',
    'raster/section.wgsl',
    'raster/ties.wgsl',
    'shadow/casters.wgsl',
  ]);
  expect(isPink(await viewer.capture())).toBe(true);
});

test('a folder may be given, with a new file to import, CRLF and a byte-order mark', async () => {
  const { viewer, scratch, run } = await openView(town(4), SMALL);
  await expect(run(`world.shaders.reload '${scratch.folder}'`)).rejects.toThrow('holds no shader');
  override(PINK[0], PINK[1], 'return package::mine::colors::PINK + 0.0 * toSrgb(', scratch.folder);
  mkdirSync(scratch.path('mine'));
  scratch.write('mine/colors.wgsl', '\uFEFF// Mine.\r\nconst PINK = vec3f(1.0, 0.0, 1.0);\r\n');
  await run(`world.shaders.reload '${scratch.folder}'`);
  expect(isPink(await viewer.capture())).toBe(true);
});

test('a shader that loses the device is reverted, until its file changes', async () => {
  const { viewer, run } = await openView(town(4), SMALL);
  const before = await viewer.capture();
  override(...PINK);
  await run('world.shaders.reload');
  await viewer.loseDevice();
  const { faults } = await run('world.shaders.status');
  expect(faults).toMatchObject([
    { file: PINK[0], message: expect.stringContaining('the GPU was lost') },
  ]);
  expect(differingPixels(await viewer.capture(), before)).toBe(0);
  override(PINK[0], PINK[1], `${PINK[2]} `);
  await run('world.shaders.reload');
  expect(isPink(await viewer.capture())).toBe(true);
});

test('kiln render uses an override, and warns of a broken one', async () => {
  const { scratch, run } = await openView(town(1), SMALL);
  const { path } = await run(`world.shaders.override ${PINK[0]}`);
  expect(readFileSync(path, 'utf8')).toBe(readFileSync(join('shaders', PINK[0]), 'utf8'));
  const render = () => {
    const { status, stderr } = scratch.kiln([
      'render',
      'w.world.json',
      '-o',
      'a.png',
      '--size',
      '8x8',
      '--no-indirect',
    ]);
    return { status, stderr, green: pixelOf(decode(scratch.read('a.png')), 1, 1)[1] };
  };
  override(...PINK);
  expect(render()).toMatchObject({ status: 0, green: 0 });
  const line = override(PINK[0], PINK[1], 'return nothing(');
  expect(render()).toEqual({
    status: 0,
    stderr: expect.stringContaining(`${PINK[0]}:${line}:`),
    green: expect.toSatisfy((level) => level > 50),
  });
});

test('only a shader can be read or written', async () => {
  const { link } = await openView(town(1), SMALL);
  for (const file of ['../package.json', 'generated/host.wgsl', '/etc/hostname']) {
    await expect(link.shaders.text(file)).rejects.toThrow('no such shader');
    await expect(link.shaders.save(file, '')).rejects.toThrow('no such shader');
  }
  await expect(link.shaders.save(PINK[0], ' '.repeat(2 ** 19))).rejects.toThrow('256 KB');
});

test('the override folder is watched again after it has been deleted', async () => {
  const { link } = await openView(town(1), { ...SMALL, watch: true });
  const overridden = (files) =>
    vi.waitFor(() => expect(link.shaders.status.overridden).toEqual(files), 30_000);
  for (let round = 0; round < 2; round++) {
    override(...PINK);
    await overridden([PINK[0]]);
    rmSync(overrides(), { recursive: true });
    await overridden([]);
  }
});

test('a file that cannot be read keeps its last version, and a long error keeps to one line', async () => {
  const { viewer, link, run } = await openView(town(1), SMALL);
  override(...PINK);
  await run('world.shaders.reload');
  writeFileSync(join(overrides(), PINK[0]), Buffer.from('// café', 'latin1'));
  await expect(run('world.shaders.reload')).rejects.toThrow('not UTF-8');
  expect(isPink(await viewer.capture())).toBe(true);
  override(PINK[0], PINK[1], 'return vec3f(1.0, 0.0) + toSrgb(');
  await expect(run('world.shaders.reload')).rejects.toThrow('no matching constructor');
  expect(link.shaders.status.faults).toMatchObject([
    { message: expect.stringMatching(/^.*$/), detail: expect.stringContaining('candidate') },
  ]);
});

test('an override that was there from the start is blamed only for a second loss', async () => {
  override(...PINK);
  const { viewer, run } = await openView(town(1), SMALL);
  const isPinkAfter = (command) =>
    run(command)
      .then(() => viewer.capture())
      .then(isPink);
  expect(await isPinkAfter('view.lose-device')).toBe(true);
  expect(await isPinkAfter('view.lose-device')).toBe(false);
  expect(await isPinkAfter('world.shaders.reload')).toBe(true);
});
