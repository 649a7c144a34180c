/** What the host makes of materials' files, with no GPU. */
import { existsSync, mkdirSync } from 'node:fs';

import { encode } from 'fast-png';
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest';

import { runCommands } from '../../src/main/commands/run';
import { Host } from '../../src/main/host';
import { OF_MATERIALS, splice } from '../../src/main/materials/splice';
import { BUILT_IN } from '../../src/main/shaders/sources';
import { VIEW_PROGRAM } from '../../src/shared/protocol/materials';
import { useScratchHome } from '../support/editing';
import { oneCreation, scratchFolder } from '../support/kiln';

let scratch;
useScratchHome({ beforeEach, afterEach });
beforeEach(() => {
  scratch = scratchFolder();
  for (const folder of ['world', 'other']) mkdirSync(scratch.path(folder));
});
afterEach(() => scratch.remove());

const PIXEL = encode({ width: 1, height: 1, data: Uint8Array.of(9, 9, 9, 255) });
const PLAIN = 'fn material(spot: Spot, given: Look) -> Look { return given; }';
const spliced = (text) => splice(OF_MATERIALS, ['own.wgsl', text], VIEW_PROGRAM, BUILT_IN);
const worldOf = (paint) =>
  scratch.write('world/w.world.json', {
    materials: { paint },
    ...oneCreation(0.25, { shape: 'sphere', radius: 1, material: 'paint' }),
  });

test.each([
  ['@group(0) @binding(0) var<storage> all: array<u32>;', 'cannot use @group'],
  ['import package::view::view::view;', 'imports nothing'],
  ['override loose = 1.0;', 'must be a slider'],
  ['@slider(0, 1) override sum = 1 + 1;', 'plain numbers'],
  ['@slider(0, 1) override over = 2;', 'hold its default'],
  ['fn mix(a: f32) -> f32 { return a; }', "WGSL's own"],
  ['/* open', 'no end'],
  ['fn plain(given: Look) -> Look { return unheardOf; }', 'unheardOf'],
  ['process.exit(1);', ''],
])('%s is refused by its line, in a file from Windows too', async (line, cause) => {
  expect(
    await spliced(
      [
        '// fn, @group and /* mean nothing here',
        '',
        line,
        PLAIN.replace('given;', 'plain(given);'),
      ].join('\r\n'),
    ),
  ).toMatchObject({
    file: 'own.wgsl',
    line: 3,
    message: expect.stringContaining(cause),
  });
});

test("sliders are read with their comments, and a shader's names do not clash with Kiln's", async () => {
  const {
    shader: { sliders },
  } = await spliced(`// How deep.
    @slider(-2, 1e3) override view: f32 = -.5;
    fn noise(x: f32) -> f32 { return x * view; }
    ${PLAIN}`);
  expect(sliders).toEqual([
    { name: 'view', min: -2, max: 1000, default: -0.5, description: 'How deep.' },
  ]);
  const many = Array.from({ length: 17 }, (_, i) => `@slider(0, 1) override s${i} = 0;\n`);
  expect(await spliced(many.join('') + PLAIN)).toMatchObject({ line: 17 });
});

test('kiln check reads every file, and none outside the folder', () => {
  scratch.write('world/Old Wall.PNG', PIXEL);
  scratch.write('other/far.png', PIXEL);
  scratch.write('world/own.wgsl', `\ufeff${PLAIN}\r\n`);
  const check = (texture) =>
    scratch.kiln(['check', worldOf({ texture, shader: { file: 'own.wgsl' } })]);
  expect(check({ color: '.\\Old Wall.PNG' })).toMatchObject({ status: 0, stderr: '' });

  scratch.write('world/own.wgsl', '\nfn material( {');
  const { status, stderr } = check({ color: '../other/far.png', normal: 'wall.tga' });
  expect(status).toBe(1);
  expect(stderr.trim().split('\n')).toEqual([
    expect.stringMatching(/"paint": texture "..\/other\/far.png": it lies outside/),
    expect.stringMatching(/"paint": texture "wall.tga": its name must end in .png/),
    expect.stringMatching(/"paint": own.wgsl:2:/),
  ]);
});

test("a material's files come into the folder, go along with Save As, and are never replaced", async () => {
  const host = await Host.open(worldOf({}), { threads: 1 });
  onTestFinished(() => host.close('discard'));
  const run = async (text) =>
    (await runCommands(text, { host, strict: true, viewless: true })).at(-1);
  const attached = (name, bytes) => run(`world.materials.attach '${scratch.write(name, bytes)}'`);
  expect(await attached('bad.png', PIXEL.subarray(0, 40))).toMatchObject({ ok: false });
  expect(existsSync(scratch.path('world/bad.png'))).toBe(false);
  expect((await attached('wall.png', PIXEL)).text).toBe('wall.png');

  scratch.write('world/paint.wgsl', 'mine');
  await run(
    'world.set /materials/paint texture {"color": "wall.png"}; world.materials.new-shader paint',
  );
  expect(String(scratch.read('world/paint.wgsl'))).toBe('mine');
  await run(`world.save '${scratch.path('other/w.world.json')}'`);
  for (const name of ['wall.png', 'paint-2.wgsl'])
    expect(scratch.read(`other/${name}`)).toEqual(scratch.read(`world/${name}`));
});
