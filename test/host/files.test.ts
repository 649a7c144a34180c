/** How a host and the command line find, follow and carry the files that a world names. */
import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, truncateSync } from 'node:fs';

import { afterEach, beforeEach, expect, test, vi } from 'vitest';

import { digestionsEndedSoFar } from '../../src/main/assets/digestion';
import { runCommands } from '../../src/main/commands/run';
import { Host } from '../../src/main/host';
import { readMesh } from '../../src/shared/assets/meshes/read-mesh';
import { useScratchHome } from '../support/editing';
import { oneCreation, scratchFolder } from '../support/kiln';
import { measure } from '../support/measure';
import { binaryStl, boxFacets } from '../support/mesh-files';
import { svgOf } from '../support/test-files';

let scratch, host;
useScratchHome({ beforeEach, afterEach });
beforeEach(() => {
  scratch = scratchFolder();
  for (const folder of ['world', 'world/parts', 'other']) mkdirSync(scratch.path(folder));
});
afterEach(async () => {
  await host?.close('discard');
  host = undefined;
  scratch.remove();
});

/** As long as this, in metres along X, and a quarter of a metre in Y and Z. */
const bar = (metres) => binaryStl(boxFacets([0, 0, 0], [1000 * metres, 250, 250]));
const worldOf = (...shapes) => scratch.write('world/w.world.json', oneCreation(0.1, ...shapes));
const mesh = (file) => ({ shape: 'mesh', file });
const run = async (text) =>
  (await runCommands(text, { host, strict: true, viewless: true })).at(-1);
const problems = () => host.problems.map(({ message }) => message.replace(scratch.folder, ''));
const eventually = (check) => vi.waitFor(check, { timeout: 30_000 });
const lengthOf = (name = 'solid') => {
  const { size } = host.status.creations.find((each) => each.name === name);
  return size && Math.round(10 * size[0]) / 10;
};
async function open(path, options = {}) {
  await host?.close();
  host = await Host.open(path, { threads: 1, ...options });
  await host.bakery.settled();
}

test('an unchanged file bakes nothing and is not even sampled, and a changed one bakes again', async () => {
  const world = worldOf(mesh('parts\\Bar.STL'), {
    shape: 'sphere',
    radius: 0.2,
    position: [0.5, 0, 0],
  });
  scratch.write('world/parts/Bar.STL', bar(1));
  await open(world);
  expect([problems(), lengthOf()]).toEqual([[], 1]);
  const digestions = digestionsEndedSoFar();
  await open(world);
  expect([host.bakery.bakes.get('solid').done.chunks, digestionsEndedSoFar()]).toEqual([
    0,
    digestions,
  ]);
  scratch.write('world/parts/Bar.STL', bar(2));
  await open(world);
  expect(lengthOf()).toBe(2);
  expect((await run('world.cast [3,0.1,-0.1] [-1,0,0]')).data.distance).toBeCloseTo(1, 3);
});

test('an editor follows a file that comes, changes, breaks and goes, and keeps the last good mesh', async () => {
  await open(worldOf(mesh('bar.stl')), { watch: true });
  const said = (cause) =>
    eventually(() =>
      expect(problems()).toEqual([expect.stringContaining(`file "bar.stl": ${cause}`)]),
    );
  await said('cannot be read: no such file');
  for (const metres of [1, 2]) {
    scratch.write('world/bar.stl', bar(metres));
    await eventually(() => expect([problems(), lengthOf()]).toEqual([[], metres]));
  }
  scratch.write('world/bar.stl', bar(2).subarray(0, 300));
  await said('it is cut short');
  rmSync(scratch.path('world/bar.stl'));
  await said('cannot be read');
  expect([lengthOf(), host.status.dirty]).toEqual([2, false]);
});

test('an edit that names a bad file is a problem that can be saved or undone', async () => {
  scratch.write('world/bar.stl', bar(1));
  await open(worldOf(mesh('bar.stl')));
  expect((await run('world.set /creations/solid/shapes/0 file "lost.obj"; world.save')).ok).toBe(
    true,
  );
  await host.bakery.settled();
  expect(problems()).toEqual([expect.stringContaining('file "lost.obj": cannot be read')]);
  expect(JSON.parse(scratch.read('world/w.world.json')).creations.solid.shapes).toEqual([
    mesh('lost.obj'),
  ]);
  await run('world.undo');
  await host.bakery.settled();
  expect([problems(), lengthOf()]).toEqual([[], 1]);
});

test.skipIf(process.platform === 'win32')(
  'a file outside the folder needs --allow, however it is reached',
  async () => {
    const outside = scratch.write('other/bar.stl', bar(1));
    symlinkSync(outside, scratch.path('world/link.stl'));
    symlinkSync(scratch.path('other'), scratch.path('world/there'));
    for (const name of ['../other/bar.stl', outside, 'link.stl', 'there/bar.stl']) {
      await open(worldOf(mesh(name)), { allow: [scratch.path('othe')] });
      expect(problems()).toEqual([expect.stringContaining("it lies outside the world's folder")]);
    }
    const check = (...flags) => scratch.kiln(['check', 'world/w.world.json', ...flags]);
    expect(check()).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('file "there/bar.stl": it lies outside'),
    });
    expect(check('--allow', 'other', '--allow', 'world/parts')).toMatchObject({
      status: 0,
      stderr: '',
    });
  },
);

test('a file that is huge, a folder, or of another kind is refused by name', async () => {
  truncateSync(scratch.write('world/huge.svg', ''), 17 * 2 ** 20);
  mkdirSync(scratch.path('world/folder.ttf'));
  scratch.write('world/photo.jpg', '');
  for (const [shape, message] of [
    [
      { shape: 'svg', file: 'huge.svg', depth: 1 },
      'file "huge.svg": cannot be read: it is larger than 16 MB',
    ],
    [
      { shape: 'text', text: 'a', font: 'folder.ttf', height: 1, depth: 1 },
      'font "folder.ttf": cannot be read: it is not a file',
    ],
    [
      { shape: 'heightmap', file: 'photo.jpg', width: 1, height: 1 },
      'file "photo.jpg": its name must end in .png',
    ],
    [{ shape: 'text', text: '漢', height: 1, depth: 1 }, 'the bundled font: it has no "漢"'],
  ]) {
    await open(worldOf(shape));
    expect(problems()).toEqual([expect.stringContaining(`creation "solid": ${message}`)]);
  }
});

test('a save into another folder takes the files along, or refuses and leaves nothing', async () => {
  scratch.write('world/parts/bar.stl', bar(1));
  scratch.write('world/hidden.stl', bar(2));
  await open(worldOf(mesh('parts/bar.stl'), { ...mesh('hidden.stl'), hidden: true }));
  const save = () => run(`world.save ${JSON.stringify(scratch.path('other/w.world.json'))}`);
  scratch.write('other/hidden.stl', bar(3));
  expect(await save()).toMatchObject({
    ok: false,
    text: expect.stringContaining('another file has that name'),
  });
  expect(readdirSync(scratch.path('other'))).toEqual(['hidden.stl']);

  rmSync(scratch.path('other/hidden.stl'));
  const bake = host.bakery.bakes.get('solid');
  expect((await save()).ok).toBe(true);
  expect(['parts/bar.stl', 'hidden.stl'].map((name) => scratch.read(`other/${name}`))).toEqual([
    bar(1),
    bar(2),
  ]);
  expect(host.bakery.bakes.get('solid')).toBe(bake);
});

test.each(['w', 'renamed'])(
  'a save as %s takes along the worlds behind openings, with their files',
  async (stem) => {
    const leading = (shape, ...openings) => ({
      ...oneCreation(0.1, shape),
      openings: Object.fromEntries(
        openings.map((keys, i) => [`o${i}`, { type: 'window', ...keys }]),
      ),
    });
    const box = { shape: 'box', size: [1, 1, 1] };
    scratch.write('world/parts/bar.stl', bar(1));
    scratch.write('world/parts/unnamed.stl', bar(2));
    scratch.write('world/parts/broken.world.json', '{');
    scratch.write(
      'world/parts/near.world.json',
      leading(box, { world: 'far.world.json' }, { world: 'broken.world.json' }),
    );
    scratch.write(
      'world/parts/far.world.json',
      leading(mesh('bar.stl'), { world: '../w.world.json' }, { world: 'near.world.json' }),
    );
    await open(
      scratch.write(
        'world/w.world.json',
        leading(box, { world: 'parts/near.world.json', hidden: true }),
      ),
    );
    const path = scratch.path(`other/${stem}.world.json`);
    expect(await run(`world.set 1 name saved; world.save ${JSON.stringify(path)}`)).toMatchObject({
      ok: true,
    });
    expect(readdirSync(scratch.path('other/parts')).sort()).toEqual([
      'bar.stl',
      'broken.world.json',
      'far.world.json',
      'near.world.json',
    ]);
    expect(existsSync(scratch.path('other/w.world.json'))).toBe(true);
    expect(String(scratch.read(`other/${stem}.world.json`))).toContain('"saved"');
  },
);

test('a paste into a world in another folder brings its files, and never takes another of that name', async () => {
  scratch.write('other/bar.stl', bar(1));
  scratch.write('other/unused.stl', bar(3));
  scratch.write('world/bar.stl', bar(2));
  await open(
    scratch.write('other/o.world.json', oneCreation(0.1, mesh('bar.stl'), mesh('unused.stl'))),
  );
  const home = JSON.stringify(worldOf({ shape: 'sphere', radius: 0.3 }));
  expect(
    await run(`world.cut /creations/solid/shapes/0; world.open ${home} discard; world.paste`),
  ).toMatchObject({
    ok: false,
    text: expect.stringContaining('another file has that name'),
  });
  expect(host.status.dirty).toBe(false);

  rmSync(scratch.path('world/bar.stl'));
  expect((await run('world.paste')).ok).toBe(true);
  await host.bakery.settled();
  expect([problems(), lengthOf()]).toEqual([[], 1.3]);
  expect(readdirSync(scratch.path('world')).sort()).toEqual(['bar.stl', 'parts', 'w.world.json']);
});

test('an untitled world imports files from anywhere, and its first save gathers them', async () => {
  await open(scratch.write('other/o.world.json', oneCreation(0.1, mesh('bar.stl'))));
  await run('world.new prop');
  const quotedPath = (name) => JSON.stringify(scratch.path(name));
  scratch.write('other/bar.stl', bar(1));
  scratch.write('other/cut.svg', '<svg><pa');
  scratch.write('other/tag.svg', svgOf('<rect width="100" height="10"/>'));
  expect(await run(`world.import ${quotedPath('other/cut.svg')}`)).toMatchObject({
    ok: false,
    text: expect.stringContaining('cut.svg: it is cut short'),
  });
  const imports = ['other/tag.svg', 'other/o.world.json'].map(
    (name) => `world.import ${quotedPath(name)}`,
  );
  expect(
    (await run(`${imports.join(';')}; world.save ${quotedPath('world/new.world.json')}`)).ok,
  ).toBe(true);
  expect(readdirSync(scratch.path('world')).sort()).toEqual([
    'bar.stl',
    'new.world.json',
    'parts',
    'tag.svg',
  ]);
  await host.bakery.settled();
  expect([problems(), lengthOf('tag')]).toEqual([[], 0.1]);

  scratch.write('other/bar.stl', bar(2));
  expect((await run(`world.attach ${quotedPath('other/bar.stl')}`)).text).toBe('bar-2.stl');
  expect(existsSync(scratch.path('world/bar-2.stl'))).toBe(true);
});

test.each(['stl', 'glb', 'obj'])(
  'a round trip through .%s leaves a solid where it was',
  async (format) => {
    const exported = async (name) => {
      expect(
        await run(`world.export ${JSON.stringify(scratch.path(`world/${name}.${format}`))}`),
      ).toMatchObject({ ok: true });
      return measure(await readMesh(scratch.read(`world/${name}.${format}`), format));
    };
    await open(worldOf({ shape: 'box', size: [1, 2, 1.5], round: 0.3, position: [1, 2, 3] }));
    const first = await exported('first');
    await open(worldOf(mesh(`first.${format}`)));
    const second = await exported('second');
    expect([second.faults, second.min, second.max]).toEqual([
      [],
      ...[
        [0.5, 1, 2.25],
        [1.5, 3, 3.75],
      ].map((corner) => corner.map((metres) => expect.closeTo(metres, 1.7))),
    ]);
    expect(Math.abs(second.volume / first.volume - 1)).toBeLessThan(0.01);
  },
);
