import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { afterAll, expect, test } from 'vitest';

import { differences, identityOf, ownIdentity } from '../../src/main/store/identity';
import { oneCreation, scratchFolder } from '../support/kiln';

const scratch = scratchFolder();
afterAll(scratch.remove);

test('the identity follows every file that the bake names, and no other', async () => {
  const build = (name, changes = {}) => {
    mkdirSync(scratch.path(name));
    const files = {
      'worker-0000aaaa.js': '// src/a/one.ts\nawait import("./lazy-0000bbbb.js");\n',
      'lazy-0000bbbb.js': '// src/b/two.ts\nnew URL("kernel-0000cccc.wasm");\n',
      'kernel-0000cccc.wasm': 'add',
      'lighting-0000dddd.js': '// src/c/three.ts\nshade();\n',
      ...changes,
    };
    for (const [file, text] of Object.entries(files)) scratch.write(join(name, file), text);
    return identityOf(scratch.path(name));
  };
  const base = await build('base');
  const partsAfter = async (name, changes) =>
    differences(base, await build(name, changes)).map(({ part }) => part);
  expect(await build('lit', { 'lighting-0000dddd.js': 'glow();' })).toEqual(base);
  expect(await partsAfter('kernel', { 'kernel-0000cccc.wasm': 'sub' })).toEqual(['kernel.wasm']);
  expect(
    await partsAfter('lazy', {
      'worker-0000aaaa.js': '// src/a/one.ts\nawait import("./lazy-1111bbbb.js");\n',
      'lazy-1111bbbb.js': '// src/b/two.ts\nnew URL("kernel-0000cccc.wasm", base);\n',
    }),
  ).toEqual(['src/b']);
});

test("this build's holds its kernels, mesher, levels and store, and nothing of the view", async () => {
  const modules = Object.keys((await ownIdentity()).modules);
  expect(modules).toEqual(
    expect.arrayContaining([
      'src/shared/field/generated/interpreter.ts',
      'src/shared/mesh/mesher.ts',
      'src/shared/mesh/levels/coarsen.ts',
      'src/main/store/packs.ts',
      'shaders/generated/kernels.wgsl',
      'src/main/assets/digester.ts',
      'meshoptimizer',
    ]),
  );
  expect(modules.filter((name) => /^src\/(renderer|cli|main\/export)/.test(name))).toEqual([]);
});

test('a build with other levels misses, and both commands say where it differs', () => {
  const other = scratch.path('other/out/main');
  cpSync('out/main', other, { recursive: true });
  cpSync('package.json', scratch.path('other/package.json'));
  const mark = '//! src/shared/mesh/levels/coarsen.ts\n';
  for (const path of readdirSync(other).map((file) => join(other, file)))
    if (path.endsWith('.js'))
      writeFileSync(path, readFileSync(path, 'utf8').replace(mark, `${mark};\n`));
  expect(scratch.kiln(['mesh', 'identity', '--against', 'other']).stdout).toContain(
    'differ in 1 part:\n  src/shared/mesh/levels: differs: coarsen.ts\n',
  );

  const world = scratch.write('w.world.json', oneCreation(0.2, { shape: 'sphere', radius: 1 }));
  expect(scratch.kiln(['bake', world]).stderr).toBe('');
  const args = [join(other, 'kiln.js'), 'bake', world, '--json'];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect(JSON.parse(stdout).chunksReused).toBe(0);
  expect(stderr).toBe(
    `store miss: creation "solid": the bake's identity changed, in src/shared/mesh/levels\n`,
  );
});
